// A key path locates a value in a document of any format.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/json.hpp"

namespace hubward::setup {

/// A key is a member's name or an element's index.
using Key = std::variant<std::string, std::size_t>;
using KeyPath = std::vector<Key>;

inline KeyPath operator/(KeyPath path, Key key) {
  path.push_back(std::move(key));
  return path;
}

inline KeyPath parent_of(const KeyPath& path) { return {path.begin(), path.end() - 1}; }

/// Returns a text such as `hooks.PreToolUse[0]`.
std::string name_of(const KeyPath& path);

/// Returns null if there is no such value.
const Json& value_at(const Json& document, const KeyPath& path);

/// Sets the value, creating missing parent objects; null erases it. An index at the end of its
/// array appends.
void set_value(Json& document, const KeyPath& path, const Json& value);

/// Compares two values, ignoring the order of members.
bool is_same(const Json& a, const Json& b);

}  // namespace hubward::setup
