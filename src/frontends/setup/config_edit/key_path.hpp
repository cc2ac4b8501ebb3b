// Places in a document, whatever its format.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "base/json.hpp"

namespace hubward::setup {

/// A member's name, or an element's index.
using Key = std::variant<std::string, std::size_t>;
using KeyPath = std::vector<Key>;

inline KeyPath operator/(KeyPath place, Key key) {
  place.push_back(std::move(key));
  return place;
}

inline KeyPath parent_of(const KeyPath& place) { return {place.begin(), place.end() - 1}; }

/// Such as `hooks.PreToolUse[0]`.
std::string name_of(const KeyPath& place);

/// Null if nothing is there.
const Json& value_at(const Json& document, const KeyPath& place);

/// Puts `value` there, with any objects that are missing above it. Null erases. An index at the end
/// of its array appends.
void set_value(Json& document, const KeyPath& place, const Json& value);

/// Equality that ignores the order of members.
bool is_same(const Json& a, const Json& b);

}  // namespace hubward::setup
