#include "tools/output/shown_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/line_diff.hpp"
#include "tools/output/line_pairs.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

constexpr std::size_t max_placeholder_length = 80;
constexpr std::size_t cut_context_bytes = 30;
constexpr std::size_t min_lost_bytes = 200;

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

/// The last line is empty if the text ends in a line break.
std::vector<std::string_view> bare_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

/// Returns whether `edited` is the start or the end of `whole`, but for changes within it.
bool is_one_part(std::string_view edited, std::string_view whole) {
  const std::vector<std::string_view> from = bare_lines(trim(whole));
  const std::vector<std::string_view> to = bare_lines(trim(edited));
  return std::ranges::any_of(find_hunks(from, to), [&](const Hunk& hunk) {
    const std::size_t removed = joined(trim(whole), from, hunk.from, hunk.removed).size();
    const std::size_t added = joined(trim(edited), to, hunk.to, hunk.added).size();
    return (hunk.from == 0 || hunk.from + hunk.removed == from.size()) && hunk.added <= 1 &&
           removed > added + min_lost_bytes;
  });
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

/// Writes the new stored text, line by line.
class ShownText::Merge {
 public:
  Merge(const ShownText& old, std::string_view edited)
      : old_(old),
        stored_(old.stored_),
        edited_(edited),
        old_lines_(bare_lines(old.shown_)),
        new_lines_(bare_lines(edited)),
        pairs_(pair_lines(old_lines_, new_lines_)),
        is_paired_(old_lines_.size()),
        line_end_(contains(stored_, "\r\n") ? "\r\n" : "\n") {
    for (const std::optional<std::size_t>& index : pairs_) {
      if (index) is_paired_[*index] = true;
    }
  }

  /// In a new text, the comments would only land by chance.
  [[nodiscard]] bool is_rewrite() const {
    std::size_t kept = 0;
    std::size_t lost = 0;
    for (std::size_t index = 0; index < old_lines_.size(); ++index)
      (is_paired_[index] ? kept : lost) += trim(old_lines_[index]).size();
    return kept == 0 && lost > 0;
  }

  /// With `keeps_places` unset, all comments go to the end.
  Result<std::string> run(bool keeps_places) {
    result_.clear();
    keeps_places_ = keeps_places;
    is_placed_.assign(old_.comments_.size(), false);
    std::size_t next_old = 0;
    for (std::size_t index = 0; index < new_lines_.size(); ++index) {
      const std::optional<std::size_t> from = pairs_[index];
      for (; next_old < from.value_or(1); ++next_old) place_comment_line(next_old);
      TRY(from ? merge_line(old_lines_[*from], new_lines_[index]) : add_new(new_lines_[index]));
      if (index + 1 < new_lines_.size()) result_ += from ? end_of(old_lines_[*from]) : line_end_;
    }
    for (std::size_t index = 0; index < is_placed_.size(); ++index) {
      if (is_placed_[index] || is_in_edited(index)) continue;
      if (!result_.empty() && !result_.ends_with('\n')) result_ += line_end_;
      result_ += comment_text(index);
    }
    return result_;
  }

 private:
  [[nodiscard]] std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - old_.shown_.data());
  }

  /// Returns where what is hidden before the shown byte `at` starts and ends.
  [[nodiscard]] Range hidden_before(std::size_t at) const {
    return {at == 0 ? 0 : old_.origins_[at - 1].end,
            at < old_.origins_.size() ? old_.origins_[at].begin : stored_.size()};
  }

  [[nodiscard]] std::string_view text_of(Range range) const {
    return stored_.substr(range.begin, range.end - range.begin);
  }
  [[nodiscard]] std::string_view comment_text(std::size_t index) const {
    return text_of({old_.comments_[index].begin, old_.comments_[index].end});
  }
  [[nodiscard]] bool is_in_edited(std::size_t comment) const {
    return contains(edited_, comment_text(comment)) &&
           !contains(old_.shown_, comment_text(comment));
  }

  [[nodiscard]] std::string_view end_of(std::string_view line) const {
    const std::size_t at = offset_of(line) + line.size();
    return at < old_.origins_.size() ? text_of(old_.origins_[at]) : line_end_;
  }

  /// Copies stored text. An unclosed comment has to stay last, so it is left for the end.
  void copy(Range range, bool only_comments = false) {
    const auto copy_until = [&](std::size_t end) {
      if (!only_comments) result_ += text_of({range.begin, end});
    };
    auto comment = std::ranges::lower_bound(old_.comments_, range.begin, {}, &Replacement::begin);
    for (; comment != old_.comments_.end() && comment->end <= range.end; ++comment) {
      const auto index = static_cast<std::size_t>(comment - old_.comments_.begin());
      copy_until(comment->begin);
      is_placed_[index] =
          keeps_places_ && comment_text(index).ends_with("-->") && !is_in_edited(index);
      if (is_placed_[index]) result_ += comment_text(index);
      range.begin = comment->end;
    }
    copy_until(range.end);
  }

  /// A comment on a line of its own is shown as a blank line, which a caller may well drop.
  void place_comment_line(std::size_t index) {
    if (is_paired_[index] || !old_lines_[index].empty()) return;
    const std::size_t size = result_.size();
    copy(hidden_before(offset_of(old_lines_[index])), true);
    if (result_.size() > size) result_ += line_end_;
  }

  Result<> add_new(std::string_view text) {
    if (contains(text, Redactor::marker) && contains(old_.shown_, Redactor::marker) &&
        !contains(stored_, Redactor::marker)) {
      return fail(ErrorKind::refused, "a placeholder has moved, and would replace its secret",
                  "Leave it where it is, and change the text around it with body_edits.");
    }
    result_ += text;
    return {};
  }

  Result<> merge_line(std::string_view from, std::string_view to) {
    const std::vector<std::string_view> old_words = words_in(from);
    const std::vector<std::string_view> new_words = words_in(to);
    std::size_t at = offset_of(from);
    copy(hidden_before(at));
    const auto keep_until = [&](std::size_t end) {
      for (; at < end; ++at) copy({old_.origins_[at].begin, hidden_before(at + 1).end});
    };
    for (const Hunk& hunk : find_hunks(old_words, new_words)) {
      const std::string_view removed = joined(from, old_words, hunk.from, hunk.removed);
      keep_until(offset_of(removed));
      TRY(add_new(joined(to, new_words, hunk.to, hunk.added)));
      if (removed.empty()) continue;
      copy({old_.origins_[at].begin, old_.origins_[at + removed.size() - 1].end}, true);
      at += removed.size();
      copy(hidden_before(at));
    }
    keep_until(offset_of(from) + from.size());
    return {};
  }

  const ShownText& old_;
  std::string_view stored_;
  std::string_view edited_;
  std::vector<std::string_view> old_lines_;
  std::vector<std::string_view> new_lines_;
  std::vector<std::optional<std::size_t>> pairs_;
  std::vector<bool> is_paired_;
  std::string_view line_end_;

  bool keeps_places_ = true;
  std::vector<bool> is_placed_;
  std::string result_;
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

Result<std::string> ShownText::with_changes(std::string_view edited, std::size_t page_bytes) const {
  const std::string wanted = replace_all(edited, "\r\n", "\n");
  if (is_cut_copy(wanted, shown_)) {
    return fail(ErrorKind::usage,
                "the text ends where a list had cut it, so the rest would be lost",
                "Read it in full, or change a part of it with body_edits.");
  }
  Merge merge(*this, wanted);
  if (shown_.size() > page_bytes && !merge.is_rewrite() && is_one_part(wanted, shown_)) {
    return fail(ErrorKind::usage,
                "the text lacks the start or the end of a body that is read in parts",
                "Change it with body_edits. To replace all of it, also name body in clear.");
  }
  std::string merged = TRY(merge.run(!merge.is_rewrite()));
  // A comment that has ended up within code would be shown.
  if (hidden_comments(merged, {}).size() >= comments_.size()) return merged;
  return merge.run(false);
}

}  // namespace hubward::api
