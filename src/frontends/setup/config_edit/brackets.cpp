#include "frontends/setup/config_edit/brackets.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"

namespace hubward::setup {
namespace {

/// Returns where the white space before `at` starts.
std::size_t before_space(std::string_view text, std::size_t at) {
  return trim_end(text.substr(0, at)).size();
}

std::string_view indent_of_line(std::string_view text, std::size_t at) {
  const std::string_view line = text.substr(text.rfind('\n', at) + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string on_new_line(const Patch& patch, std::string_view indent, std::string_view item) {
  const std::string start = std::string(patch.line_break()).append(indent);
  return start + replace_all(item, "\n", start);
}

void append_first_item(Patch& patch, const Node& list, std::string_view item,
                       std::string_view indent_unit) {
  const std::string_view text = patch.text();
  const std::size_t close = list.value.end - 1;
  const std::size_t end = before_space(text, close);
  const bool is_open = contains(Span{end, close}.in(text), '\n');
  if (indent_unit.empty() && !is_open) {
    patch.insert(end, item);
    return;
  }
  const std::string indent(indent_of_line(text, list.value.begin));
  const std::string closing = is_open ? "" : on_new_line(patch, indent, "");
  patch.insert(end, on_new_line(patch, indent + std::string(indent_unit), item) + closing);
}

}  // namespace

bool starts_with(std::span<const Key> path, std::span<const Key> start) {
  return start.size() <= path.size() && std::ranges::equal(start, path.first(start.size()));
}

Descent descend(const Node& root, std::span<const Key> path) {
  for (Descent descent{.node = &root, .rest = path};;) {
    const std::vector<Node>& children = descent.node->children;
    const auto next = std::ranges::find_if(std::views::reverse(children), [&](const Node& child) {
      return starts_with(descent.rest, child.keys);
    });
    if (next == children.rend()) return descent;
    descent = {&*next, descent.node, descent.rest.subspan(next->keys.size())};
  }
}

std::optional<std::string_view> indent_before(std::string_view text, std::size_t at) {
  const std::string_view space = Span{before_space(text, at), at}.in(text);
  if (!contains(space, '\n')) return std::nullopt;
  return space.substr(space.rfind('\n') + 1);
}

void append_item(Patch& patch, const Node& list, std::string_view item,
                 std::string_view indent_unit) {
  if (list.children.empty()) {
    append_first_item(patch, list, item, indent_unit);
    return;
  }
  const Node& last = list.children.back();
  const std::optional<std::string_view> indent = indent_before(patch.text(), last.begin);
  if (!indent) {
    patch.insert(last.value.end, ", " + std::string(item));
    return;
  }
  // A comment after the last item stays with it.
  patch.insert(before_space(patch.text(), list.value.end - 1),
               on_new_line(patch, *indent, item) + (last.comma ? "," : ""));
  if (!last.comma) patch.insert(last.value.end, ",");
}

void erase_item(Patch& patch, const Node& list, const Node& item) {
  if (item.comma) patch.erase({*item.comma, *item.comma + 1});
  const std::string_view text = patch.text();
  const Span before{list.value.begin + 1, item.begin};
  const Span after{item.value.end, list.value.end - (item.comma ? 2 : 1)};
  if (trim(before.in(text)).empty() && trim(after.in(text)).empty()) {
    patch.erase(merge_spans(before, after));
    return;
  }
  // The line break before it may be what ends a comment.
  std::string_view rest = text.substr(item.value.end);
  const bool shares_line = indent_before(text, item.begin) && !trim(take_line(rest)).empty();
  patch.erase({shares_line ? item.begin : before_space(text, item.begin), item.value.end});
  if (!item.comma && list.children.size() > 1) {
    const std::size_t comma = list.children[list.children.size() - 2].comma.value_or(0);
    patch.erase({comma, comma + 1});
  }
}

}  // namespace hubward::setup
