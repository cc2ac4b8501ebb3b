// `Parameters` holds the parameters of one operation, whether they come from a REST request, from a
// mutation's input or from gh's options.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace hubward::classify {

/// The values are ordered so that `std::max` is "or".
enum class Truth : std::uint8_t { no, maybe, yes };

class Parameters {
 public:
  /// A body that is neither an object nor null may hold any parameter.
  explicit Parameters(Json body = {}, std::string_view query = {});

  /// Sets a value that the route itself gives, which no other can replace.
  void bind(std::string_view name, std::string value);
  /// Records that there may be more parameters than are known.
  void mark_incomplete() { is_incomplete_ = true; }
  [[nodiscard]] bool is_incomplete() const { return is_incomplete_; }

  /// Returns the value at a path such as "branch/branchName" as text, or "" if there is none. A
  /// value in the query string counts as unknown, since GitHub may or may not read it from there.
  [[nodiscard]] std::string value(std::string_view path) const;
  /// Returns whether the parameter has a value that is not in the space-separated `harmless`.
  [[nodiscard]] Truth is_other_than(std::string_view name, std::string_view harmless) const;
  [[nodiscard]] bool has(std::string_view path) const;
  /// Lists the values below any of the space-separated `names`, at any depth.
  [[nodiscard]] std::vector<std::string> all(std::string_view names) const;
  /// Lists the body's parameters for a prompt, with their values where those are short.
  [[nodiscard]] std::string names() const;
  /// Joins all values with line breaks, and decodes the base64 below the name `encoded`.
  [[nodiscard]] std::string text(std::string_view encoded = {}) const;

  [[nodiscard]] const Json& body() const { return body_; }

 private:
  /// Calls `visit` with each scalar, and whether it lies below one of `names`.
  void for_each_value(std::string_view names,
                      const std::function<void(std::string, bool)>& visit) const;

  Json body_;
  std::multimap<std::string, std::string, std::less<>> query_;
  std::map<std::string, std::string, std::less<>> bound_;
  bool is_incomplete_ = false;
};

/// JSON and GraphQL cannot hold the bytes that stand for unknown text. These two functions swap
/// them for a name, which is valid both within a string and as a GraphQL value or field, and back.
std::string with_unknown_named(std::string_view text);
void restore_unknown(std::string& text);

/// Appends a line, unless it is empty.
void add_line(std::string& text, std::string_view line);

}  // namespace hubward::classify
