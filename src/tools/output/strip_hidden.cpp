#include "tools/output/strip_hidden.hpp"

#include <algorithm>
#include <memory>
#include <set>

#include <cmark-gfm.h>
#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "tools/output/untrusted_text.hpp"

namespace hubward::api {
namespace {

constexpr std::string_view comment_start = "<!--";
constexpr std::string_view comment_end = "-->";

/// Joiners shape scripts and emoji, and one selector picks the form of the character before it.
bool affects_rendering(char32_t before, char32_t c, std::string_view after) {
  const bool is_joiner = c == U'\u200C' || c == U'\u200D';
  const bool is_selector = c == U'\uFE0E' || c == U'\uFE0F';
  const bool follows_a_symbol =
      before > 0x7F && (!is_invisible(before) || (is_joiner && before == U'\uFE0F'));
  return (is_joiner && follows_a_symbol) ||
         (is_selector && (follows_a_symbol || after.starts_with("\u20E3")));
}

/// The offsets of the comments' starts that Markdown shows as code. The parser keeps no reliable
/// positions, so each start is labelled with its own first.
std::set<std::int64_t> starts_within_code(std::string_view text) {
  std::string labelled;
  for (std::size_t done = 0; done < text.size();) {
    const std::size_t at = std::min(text.find(comment_start, done), text.size());
    labelled += text.substr(done, at - done);
    if (at < text.size()) labelled += fmt::format("{}{}:", comment_start, at);
    done = at + comment_start.size();
  }
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parse_document(labelled.data(), labelled.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                                     cmark_iter_free);
  std::set<std::int64_t> starts;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    if (type != CMARK_NODE_CODE && type != CMARK_NODE_CODE_BLOCK) continue;
    for (std::string_view code = cmark_node_get_literal(node); contains(code, comment_start);) {
      code.remove_prefix(code.find(comment_start) + comment_start.size());
      starts.insert(parse_integer(take_until(code, ':')).value_or(-1));
    }
  }
  return starts;
}

bool is_marker(std::string_view comment) {
  return consume_prefix(comment, comment_start) && consume_suffix(comment, comment_end) &&
         is_harmless(replace_all(trim(comment), "=", ":"));
}

}  // namespace

/// An unclosed comment hides the rest of the text only if it starts a line.
Replacements hidden_comments(std::string_view text, const IsOwn& is_own) {
  if (!contains(text, comment_start)) return {};
  const std::set<std::int64_t> shown = starts_within_code(text);
  const std::size_t last_end = text.rfind(comment_end);
  Replacements comments;
  std::size_t done = 0;
  for (std::size_t at = text.find(comment_start); at != std::string::npos;
       at = text.find(comment_start, std::max(at + 1, done))) {
    const bool is_closed = last_end != std::string::npos && last_end >= at + 2;
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t>");
    const bool starts_line = before == std::string::npos || text[before] == '\n';
    if (shown.contains(static_cast<std::int64_t>(at)) || (!is_closed && !starts_line)) continue;
    done = is_closed ? text.find(comment_end, at + 2) + comment_end.size() : text.size();
    if (!is_own || !is_marker(text.substr(at, done - at)) || !is_own())
      comments.push_back({at, done});
  }
  return comments;
}

Replacements invisible_characters(std::string_view text) {
  const auto is_plain = [](char c) { return (c >= ' ' && c < '\x7F') || c == '\n'; };
  if (std::ranges::all_of(text, is_plain)) return {};
  Replacements found;
  char32_t before = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t at = text.size() - rest.size();
    const char32_t c = take_character(rest);
    if (is_invisible(c) && !affects_rendering(before, c, rest)) {
      if (found.empty() || found.back().end != at) found.push_back({.begin = at});
      found.back().end = text.size() - rest.size();
    }
    before = c;
  }
  return found;
}

void strip_hidden(std::string& text, Stripped& removed, const IsOwn& is_own) {
  // Comments go first, since the text as written decides what GitHub hides.
  removed.html_comments |= replace_each(text, hidden_comments(text, is_own));
  removed.invisible_characters |= replace_each(text, invisible_characters(text));
}

}  // namespace hubward::api
