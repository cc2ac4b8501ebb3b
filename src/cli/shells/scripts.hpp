// The completion script for each shell is generated from the declared commands and settings. Their
// names and choices are plain words, which need no quotes in any shell.
#pragma once

#include "cli/command.hpp"

namespace hubward::cli::shells {

std::string bash_script();
std::string zsh_script();
std::string fish_script();

/// Returns the flags that may come before or after any command.
std::vector<Option> global_flags();
std::vector<Option> flags_of(const Command& command);

/// Returns the long name, and then the short one if there is one.
std::vector<std::string_view> spellings_of(const Option& flag);

// These functions return words separated by spaces.

std::string choices_of(const Option& option);
std::string first_operand_choices(const Command& command);
/// Returns the spellings of the flags that take a value.
std::string value_flag_names(const std::vector<Option>& flags);

}  // namespace hubward::cli::shells
