#include "tools/output/shown_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/line_diff.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_placeholder_length = 80;
constexpr std::size_t cut_context_bytes = 30;

Replacements line_end_changes(std::string_view text) {
  Replacements found;
  for (std::size_t at = text.find("\r\n"); at != std::string_view::npos;
       at = text.find("\r\n", at + 2))
    found.push_back({at, at + 2, "\n"});
  return found;
}

/// A word is a run of letters and digits, a placeholder, or any other single character.
std::size_t word_length(std::string_view text) {
  if (text.starts_with("&lt;")) return 4;
  const std::size_t bracket = text.substr(0, max_placeholder_length).find(']');
  if (text.starts_with(Redactor::marker) && bracket != std::string_view::npos) return bracket + 1;
  if (is_alphanumeric(text.front()))
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_alphanumeric) - text.begin());
  std::string_view rest = text;
  take_character(rest);
  return text.size() - rest.size();
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (; !text.empty(); text.remove_prefix(words.back().size()))
    words.push_back(text.substr(0, word_length(text)));
  return words;
}

/// Returns the part of `whole` that `count` of its `parts` cover, from the index `first` on.
std::string_view joined(std::string_view whole, const std::vector<std::string_view>& parts,
                        std::size_t first, std::size_t count) {
  const auto start_of = [&](std::size_t index) {
    return index < parts.size() ? static_cast<std::size_t>(parts[index].data() - whole.data())
                                : whole.size();
  };
  return whole.substr(start_of(first), start_of(first + count) - start_of(first));
}

using Splitter = std::vector<std::string_view> (*)(std::string_view);
using Difference = std::pair<std::string_view, std::string_view>;

std::vector<Difference> differences(Difference texts, Splitter split_into) {
  const std::vector<std::string_view> from = split_into(texts.first);
  const std::vector<std::string_view> to = split_into(texts.second);
  std::vector<Difference> found;
  for (const Hunk& hunk : find_hunks(from, to)) {
    found.emplace_back(joined(texts.first, from, hunk.from, hunk.removed),
                       joined(texts.second, to, hunk.to, hunk.added));
  }
  return found;
}

/// Lists cut a long text, and end it in an ellipsis.
bool is_cut_copy(std::string_view edited, std::string_view whole) {
  if (!consume_suffix(edited, "…") || edited.size() < cut_context_bytes) return false;
  const std::string_view end = edited.substr(edited.size() - cut_context_bytes);
  const std::size_t at = whole.rfind(end);
  return at != std::string_view::npos && at + end.size() < whole.size() &&
         !whole.substr(at + end.size()).starts_with("…");
}

}  // namespace

/// Writes the new stored text from front to back.
class ShownText::Merge {
 public:
  Merge(const ShownText& old, std::string_view edited) : old_(old), edited_(edited) {}

  /// Copies what the shown bytes up to `end` stand for, with all that is hidden before each.
  void keep_until(std::size_t end) {
    for (; shown_done_ < end; ++shown_done_) {
      const Range origin = old_.origins_[shown_done_];
      keep_hidden_until(origin.begin);
      append(std::string_view(old_.stored_).substr(origin.begin, origin.end - origin.begin));
      stored_done_ = origin.end;
    }
  }

  void replace(std::string_view removed, std::string_view added) {
    keep_until(static_cast<std::size_t>(removed.data() - old_.shown_.data()));
    // New text goes between the comments that enclosed the old, and after a leading one.
    if (!removed.empty() || (shown_done_ == 0 && !old_.shown_.empty()))
      keep_hidden_until(old_.origins_[shown_done_].begin);
    append(contains(old_.stored_, "\r\n") ? replace_all(added, "\n", "\r\n") : std::string(added));
    if (removed.empty()) return;
    shown_done_ += removed.size();
    keep_hidden_until(old_.origins_[shown_done_ - 1].end, false);
  }

  std::string finish() && {
    keep_until(old_.shown_.size());
    keep_hidden_until(old_.stored_.size());
    return std::move(result_);
  }

 private:
  void keep_hidden_until(std::size_t end, bool keeps_invisible = true) {
    const auto skip_to = [&](std::size_t at) {
      if (keeps_invisible) result_.append(old_.stored_, stored_done_, at - stored_done_);
      stored_done_ = at;
    };
    for (; next_comment_ < old_.comments_.size() && old_.comments_[next_comment_].end <= end;
         ++next_comment_) {
      const Replacement& comment = old_.comments_[next_comment_];
      // A comment within a redacted secret has been copied with it.
      if (comment.begin < stored_done_) continue;
      skip_to(comment.begin);
      append_comment(comment);
      stored_done_ = comment.end;
    }
    skip_to(end);
  }

  /// A comment keeps a line of its own, since Markdown would show a heading after it as plain text.
  void append_comment(const Replacement& comment) {
    const std::string_view stored = old_.stored_;
    const std::string_view text = stored.substr(comment.begin, comment.end - comment.begin);
    if (contains(edited_, text) && !contains(old_.shown_, text)) return;
    const bool has_own_line =
        (comment.begin == 0 || stored[comment.begin - 1] == '\n') &&
        (comment.end == stored.size() || contains("\r\n", stored[comment.end]));
    needs_line_break_ |= has_own_line && !result_.empty() && !result_.ends_with('\n');
    append(text);
    needs_line_break_ = has_own_line;
  }

  void append(std::string_view text) {
    if (text.empty()) return;
    if (std::exchange(needs_line_break_, false) && !contains("\r\n", text.front())) result_ += '\n';
    result_ += text;
  }

  const ShownText& old_;
  std::string_view edited_;
  std::string result_;
  std::size_t shown_done_ = 0;
  std::size_t stored_done_ = 0;
  std::size_t next_comment_ = 0;
  bool needs_line_break_ = false;
};

ShownText::ShownText(std::string stored, const Redactor& redactor, const IsOwn& is_own)
    : stored_(std::move(stored)), comments_(hidden_comments(stored_, is_own)), shown_(stored_) {
  for (std::size_t at = 0; at < stored_.size(); ++at) origins_.push_back({at, at + 1});
  // These are the renderer's steps, in its order.
  apply(comments_);
  apply(invisible_characters(shown_));
  apply(redactor.redactions(shown_));
  apply(marker_escapes(shown_));
  apply(line_end_changes(shown_));
}

void ShownText::apply(const Replacements& replacements) {
  std::vector<Range> origins;
  std::size_t done = 0;
  const auto copy_until = [&](std::size_t end) {
    for (; done < end; ++done) origins.push_back(origins_[done]);
  };
  for (const auto& [begin, end, text] : replacements) {
    copy_until(begin);
    const Range whole{origins_[begin].begin, origins_[end - 1].end};
    for (std::size_t index = 0; index < text.size(); ++index)
      origins.push_back({index == 0 ? whole.begin : whole.end, whole.end});
    done = end;
  }
  copy_until(shown_.size());
  origins_ = std::move(origins);
  replace_each(shown_, replacements);
}

Result<std::string> ShownText::with_changes(std::string_view edited) const {
  const std::string wanted = replace_all(edited, "\r\n", "\n");
  if (is_cut_copy(wanted, shown_)) {
    return fail(ErrorKind::usage,
                "the text ends where a list had cut it, so the rest would be lost",
                "Read it in full, or change a part of it with body_edits.");
  }
  const bool has_secret =
      contains(shown_, Redactor::marker) && !contains(stored_, Redactor::marker);
  Merge merge(*this, wanted);
  for (const Difference& lines : differences({shown_, wanted}, lines_in)) {
    for (const auto& [removed, added] : differences(lines, words_in)) {
      if (has_secret && contains(added, Redactor::marker)) {
        return fail(ErrorKind::refused, "a placeholder has moved, and would replace its secret",
                    "Leave it where it is, and change the text around it with body_edits.");
      }
      merge.replace(removed, added);
    }
  }
  return std::move(merge).finish();
}

}  // namespace hubward::api
