// The completion script for each shell is generated from this description of the command line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hubward::cli::shells {

struct Flag {
  /// The spellings include their dashes, and the long one comes first.
  std::vector<std::string_view> spellings;
  std::string_view help;
  bool takes_value = false;
  /// If there are no values, the shell completes file names.
  std::vector<std::string> values;
};

struct Verb {
  std::string_view name;
  std::string_view summary;
  std::vector<Flag> flags;
  bool takes_operands = false;
  /// These values complete the first operand.
  std::vector<std::string> values;
};

/// Names and values are plain words, which need no quotes in any shell.
struct Grammar {
  /// These flags may come before or after the command.
  std::vector<Flag> flags;
  std::vector<Verb> verbs;

  static Grammar from_declarations();
};

/// Returns the spellings of the flags that take a value, separated by spaces.
std::string value_flag_names(const std::vector<Flag>& flags);

std::string bash_script(const Grammar& grammar);
std::string zsh_script(const Grammar& grammar);
std::string fish_script(const Grammar& grammar);

}  // namespace hubward::cli::shells
