#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward {

/// A set of environment variables: the process's own, taken once in main, or one for a child.
class Environment {
 public:
  Environment() = default;

  /// From entries of the form `NAME=value`.
  explicit Environment(std::vector<std::string> entries) : entries_(std::move(entries)) {}

  static Environment of_this_process();

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

  /// The first of `names` that is set to more than blanks, trimmed; "" if there is none.
  [[nodiscard]] std::string_view first_of(std::initializer_list<std::string_view> names) const;

  void set(std::string_view name, std::string_view value);
  void unset(std::string_view name);

  /// What a child gets: `names` alone, and a PATH without relative folders, through which a
  /// repository could supply the program.
  [[nodiscard]] Environment for_child(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

 private:
  std::vector<std::string> entries_;
};

}  // namespace hubward
