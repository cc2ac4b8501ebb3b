// These functions edit bracketed, comma-separated lists, which JSON and TOML lay out alike.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/span.hpp"
#include "frontends/setup/config_edit/key_path.hpp"
#include "frontends/setup/config_edit/patch.hpp"

namespace hubward::setup {

struct Node {
  /// The keys are the node's name or index in its parent. TOML's dotted keys give several.
  KeyPath keys;
  /// The node starts at this offset, including its name.
  std::size_t begin = 0;
  Span value;
  /// This is the offset of the comma after the node.
  std::optional<std::size_t> comma;
  std::vector<Node> children;
};

bool starts_with(std::span<const Key> path, std::span<const Key> start);

struct Descent {
  /// `node` is the deepest node on the path, and `parent` is its parent, if any.
  const Node* node = nullptr;
  const Node* parent = nullptr;
  /// This part of the path lies below `node`.
  std::span<const Key> rest;
};

/// Follows the path as far as it exists. Of duplicate members the last wins, as in JavaScript.
Descent descend(const Node& root, std::span<const Key> path);

/// Returns the blanks before `at`, if nothing else precedes it on its line.
std::optional<std::string_view> indent_before(std::string_view text, std::size_t at);

/// Adds an item after the last, on its own line if the last has one. An empty list is spread over
/// lines if there is an `indent_unit`. Line breaks in `item` are indented to match.
void append_item(Patch& patch, const Node& list, std::string_view item,
                 std::string_view indent_unit);

/// Removes what `append_item` added, and keeps comments.
void erase_item(Patch& patch, const Node& list, const Node& item);

}  // namespace hubward::setup
