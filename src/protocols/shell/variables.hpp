// Holds the possible values of each variable at one point of the shell text. Changes are
// journalled, so the cost of a subshell or a branch depends only on what it changes.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/budget.hpp"

namespace hubward::shell {

struct Value {
  /// A string has one item, and an unset variable has none.
  std::vector<std::string> items;
  /// This is the depth of the process that set the value. A child sees it only if it is exported.
  std::size_t process_depth = 0;
  bool is_exported = false;
  bool is_read_only = false;
  /// An inherited value comes from the environment, and the shell text has not changed it.
  bool is_inherited = false;
  /// The indexes of unordered items are not known, as in an associative array.
  bool is_unordered = false;
  /// An opaque value changes in ways that are not tracked, as through a name reference.
  bool is_opaque = false;

  bool operator==(const Value&) const = default;
};

/// The alternatives of a variable that is set are never empty.
using Alternatives = std::vector<Value>;

/// Returns one unknown value that covers all the alternatives.
Value widened(const Alternatives& alternatives);

class Variables {
 public:
  static constexpr std::size_t max_alternatives = 16;

  using Table = std::map<std::string, Alternatives, std::less<>>;

  explicit Variables(Budget& budget) : budget_(budget) {}

  /// Returns null for a variable that the shell text has not set.
  [[nodiscard]] const Alternatives* find(std::string_view name) const;
  /// Returns no alternatives for such a variable.
  [[nodiscard]] Alternatives copy_of(std::string_view name) const;
  [[nodiscard]] const Table& all() const { return table_; }

  /// With no alternatives, the variable counts as never set.
  void set(std::string_view name, Alternatives alternatives);

  /// Runs `work`, and then reverts its changes.
  void run_isolated(const std::function<void()>& work);

  /// Runs work that may stop at any point or never start. Afterwards, each variable may hold any
  /// value that it had along the way. Returns whether any variable gained a possible value.
  bool maybe_run(const std::function<void()>& work);

  /// Runs `branch` from the same state until it returns false, and merges the results.
  void run_branches(const std::function<bool()>& branch);

 private:
  struct Change {
    std::string name;
    /// This is empty if the variable was not set.
    Alternatives before;
  };

  /// Reverts the changes since `mark`. Returns the last values, or all of them if `with_history`.
  Table rewind(std::size_t mark, bool with_history);
  void add(Alternatives& into, const Alternatives& more);

  Budget& budget_;
  Table table_;
  std::vector<Change> journal_;
};

}  // namespace hubward::shell
