// Values between brackets and separated by commas, which JSON and TOML lay out alike.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.hpp"
#include "frontends/setup/config_edit/key_path.hpp"
#include "frontends/setup/config_edit/patch.hpp"

namespace hubward::setup {

struct Node {
  /// Its name or index in its parent. TOML's dotted keys give several.
  KeyPath keys;
  /// Where it starts, with its name.
  std::size_t begin = 0;
  Span value;
  /// The one that follows it.
  std::optional<std::size_t> comma;
  std::vector<Node> children;
};

bool starts_with(std::span<const Key> place, std::span<const Key> start);

struct Reached {
  /// The deepest node on the way, and the one that holds it, if any.
  const Node* node = nullptr;
  const Node* parent = nullptr;
  /// The part of the way that lies below `node`.
  std::span<const Key> rest;
};

/// Of two members with one name, it takes the last, as JavaScript does.
Reached descend(const Node& root, std::span<const Key> way);

/// The blanks before `at`, if nothing else precedes it on its line.
std::optional<std::string_view> indent_before(std::string_view text, std::size_t at);

/// Adds an item after the last, on a line of its own if that one has one. An empty list is spread
/// over lines if there is a `step` to indent by. Line breaks in `item` are indented to match.
void append_item(Patch& patch, const Node& list, std::string_view item, std::string_view step);

/// Takes out what `append_item` put in. Comments stay.
void erase_item(Patch& patch, const Node& list, const Node& item);

}  // namespace hubward::setup
