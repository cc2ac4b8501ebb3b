// What each variable may hold at some point of a text. Changes are journalled, so that a subshell
// or a branch costs what it changes, not what there is.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/budget.hpp"

namespace hubward::shell {

struct Value {
  /// One for a string, none for a variable that is unset.
  std::vector<std::string> items;
  /// How many processes deep it was set. A child sees it only if it is exported.
  std::size_t generation = 0;
  bool is_exported = false;
  bool is_read_only = false;
  /// It comes from the environment, and the text has not touched it.
  bool is_inherited = false;
  /// The places of its items are not known, as in an associative array.
  bool is_unordered = false;
  /// It changes in ways that are not followed, as through a name reference.
  bool is_opaque = false;

  bool operator==(const Value&) const = default;
};

/// Never empty.
using Alternatives = std::vector<Value>;

/// One value that stands for all of them.
Value blurred(const Alternatives& alternatives);

class Variables {
 public:
  static constexpr std::size_t max_alternatives = 16;

  using Table = std::map<std::string, Alternatives, std::less<>>;

  explicit Variables(Budget& budget) : budget_(budget) {}

  /// Null for one that the text has not set.
  [[nodiscard]] const Alternatives* find(std::string_view name) const;
  [[nodiscard]] const Table& all() const { return table_; }

  /// With no alternatives, it is as if the text had never set it.
  void set(std::string_view name, Alternatives alternatives);

  /// Runs `work`, and takes back its changes.
  void isolated(const std::function<void()>& work);

  /// Runs work that may stop at any point, or never start: each variable may afterwards hold any
  /// value that it had on the way. Returns whether a variable has gained one.
  bool perhaps(const std::function<void()>& work);

  /// Runs `branch` from the same start until it returns false. One of those runs happens.
  void either(const std::function<bool()>& branch);

 private:
  struct Change {
    std::string name;
    /// Empty if it was not set.
    Alternatives before;
  };

  /// Takes back the changes since `mark`, and returns the last values or, if asked, all of them.
  Table rewind(std::size_t mark, bool with_history);
  void add(Alternatives& into, const Alternatives& more);

  Budget& budget_;
  Table table_;
  std::vector<Change> journal_;
};

}  // namespace hubward::shell
