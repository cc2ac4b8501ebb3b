// JSON values here keep their key order, are parsed within limits, and are read without exceptions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/result.hpp"

namespace hubward {

using Json = nlohmann::ordered_json;

/// Copying and printing a value recurse, so depth has to be bounded.
inline constexpr std::size_t max_json_depth = 64;
/// An ordered object finds its keys by scanning, so their number has to be bounded.
inline constexpr std::size_t max_json_members = 1000;

Result<Json> parse_json(std::string_view text);

/// The output is compact unless `indent` is given. Invalid UTF-8 becomes U+FFFD.
std::string to_text(const Json& value, int indent = -1);

/// Returns the member at a path such as "user/login", or null.
const Json& member(const Json& value, std::string_view path);

/// Returns the string at `path`, or "" if the member is missing or has another type.
std::string_view string_at(const Json& value, std::string_view path);
std::optional<std::int64_t> integer_at(const Json& value, std::string_view path);

/// Calls `visit` with each string in `value`, at any depth. Keys are not visited.
template <typename Value, typename Visit>
void for_each_string(Value& value, const Visit& visit) {
  using String = std::conditional_t<std::is_const_v<Value>, const std::string, std::string>;
  if (value.is_string()) {
    visit(value.template get_ref<String&>());
  } else if (value.is_structured()) {
    for (auto& child : value) for_each_string(child, visit);
  }
}

/// Returns the elements that are strings.
std::vector<std::string> strings_in(const Json& array);

}  // namespace hubward
