// Implements bash's rules for reading and assigning variables.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocols/shell/branch_enumerator.hpp"
#include "protocols/shell/field.hpp"
#include "protocols/shell/variables.hpp"

namespace hubward::shell {

/// These pseudo-variables store shell state, so that subshells and branches treat it as they treat
/// variables. No bash variable can have such a name.
namespace pseudo {
inline constexpr std::string_view arguments = "@";
inline constexpr std::string_view directory = "<directory>";
inline constexpr std::string_view exports_all = "<allexport>";
inline constexpr std::string_view exits_on_error = "<errexit>";
inline constexpr std::string_view traces = "<xtrace>";
inline constexpr std::string_view cleared_environment = "<cleared>";
inline std::string function(std::string_view name) { return "<function>" + std::string(name); }
inline std::string alias(std::string_view name) { return "<alias>" + std::string(name); }
}  // namespace pseudo

struct Assignment {
  std::string name;
  std::optional<std::string> index;
  bool appends = false;
  bool is_list = false;
  std::vector<std::string> items;

  /// Parses `name=…`, `name+=…` or `name[index]=…`.
  static std::optional<Assignment> parse(const Field& field);
};

class Scope {
 public:
  explicit Scope(Budget& budget) : budget_(budget), variables_(budget) {}

  [[nodiscard]] Variables& variables() { return variables_; }

  /// Runs `work` once for each combination of the values that it reads.
  void for_each_choice(const std::function<void()>& work);
  std::size_t pick(std::string_view key, std::size_t count);

  /// Returns nothing for a variable that the shell text has not set.
  std::optional<Value> value(std::string_view name);
  /// Returns the first item, or nothing if the variable has no value or has been unset.
  std::optional<std::string> text(std::string_view name);
  /// Returns the value that a child process would see.
  std::optional<std::string> exported(std::string_view name);
  /// Returns whether the shell text may have set or unset the variable.
  [[nodiscard]] bool is_changed(std::string_view name) const;

  void inherit(std::string_view name, std::string text);
  void assign(const Assignment& assignment);
  void set(std::string_view name, std::string text);
  void set_items(std::string_view name, std::vector<std::string> items);
  void export_as(std::string_view name, std::string text);
  void export_any_of(std::string_view name, const std::vector<std::string>& texts);
  /// Changes a variable's attributes, whether or not the shell text has set it.
  void update(std::string_view name, const std::function<void(Value&)>& change);
  void clear_environment();

  /// Runs `work` with these positional parameters, and then restores them and its local variables.
  void with_frame(std::vector<std::string> arguments, const std::function<void()>& work);
  /// Saves the current value, which is restored when the innermost frame ends.
  void make_local(std::string_view name);

  /// Runs `work` as a child process, which sees only exported variables and whose changes are lost.
  void in_child(const std::function<void()>& work);

 private:
  Budget& budget_;
  Variables variables_;
  BranchEnumerator* choices_ = nullptr;
  Variables::Table* frame_ = nullptr;
  std::size_t process_depth_ = 0;
};

/// Sets `variable`, and restores its old value on destruction.
template <typename T>
class [[nodiscard]] Override {
 public:
  Override(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace hubward::shell
