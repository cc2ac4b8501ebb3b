#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hubward {

/// Holds environment variables: the process's own, captured once in main, or those for a child.
class Environment {
 public:
  Environment() = default;

  /// Each entry has the form `NAME=value`.
  explicit Environment(std::vector<std::string> entries) : entries_(std::move(entries)) {}

  static Environment of_this_process();

  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

  /// Returns the trimmed value of the first of `names` that is not blank, or "".
  [[nodiscard]] std::string_view first_of(std::initializer_list<std::string_view> names) const;

  void set(std::string_view name, std::string_view value);
  void unset(std::string_view name);

  /// Returns an environment with only `names` and PATH. Relative folders are dropped from PATH,
  /// since a repository could supply a program through them.
  [[nodiscard]] Environment for_child(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

 private:
  std::vector<std::string> entries_;
};

}  // namespace hubward
