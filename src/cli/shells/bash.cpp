#include <fmt/format.h>

#include "cli/shells/scripts.hpp"

namespace hubward::cli::shells {
namespace {

// The script works without the bash-completion package, and in bash 3.2, which macOS has.
constexpr std::string_view bash_template =
    R"(# Completion for hubward in bash, from `hubward completion bash`.
_hubward() {{
  local current=$2 command='' flag='' operands=0 word words=''
  local flags='{flags}'
  local valued='{valued}'
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ $word == = ]]; then
      continue # bash splits --flag=value into three words.
    elif [[ $flag ]]; then
      flag=
    elif [[ $word == -* ]]; then
      [[ " $valued " == *" $word "* ]] && flag=$word
    elif [[ $command ]]; then
      operands=$((operands + 1))
    else
      command=$word
      case $command in
{commands}      esac
    fi
  done

  if [[ ! $flag && $current == -* ]]; then
    words=$flags
    [[ $command ]] || words+=' --version'
  else
    case "$command ${{flag:-$operands}}" in
      ' 0') words='{names}' ;;
{values}    esac
  fi
  COMPREPLY=()
  for word in $words; do
    [[ $word == "$current"* ]] && COMPREPLY+=("$word")
  done
  return 0
}}
complete -o default -F _hubward hubward)";

std::string case_for(std::string_view command, std::string_view position, std::string_view values) {
  if (values.empty()) return "";
  return fmt::format("      {}' {}') words='{}' ;;\n", command, position, values);
}

std::string cases_for(std::string_view command, const std::vector<Option>& flags) {
  std::string cases;
  for (const Option& flag : flags) {
    for (const std::string_view name : spellings_of(flag))
      cases += case_for(command, name, choices_of(flag));
  }
  return cases;
}

}  // namespace

std::string bash_script() {
  std::string commands;
  std::string values = cases_for("*", global_flags());
  for (const Command& command : all_commands()) {
    const std::vector<Option> flags = flags_of(command);
    values += case_for(command.name, "0", first_operand_choices(command)) +
              cases_for(command.name, flags);
    if (flags.empty()) continue;
    commands += fmt::format("        {}) flags+=' {}' valued+=' {}' ;;\n", command.name,
                            names_in(flags), value_flag_names(flags));
  }
  return fmt::format(bash_template, fmt::arg("flags", names_in(global_flags())),
                     fmt::arg("valued", value_flag_names(global_flags())),
                     fmt::arg("commands", commands), fmt::arg("names", names_in(all_commands())),
                     fmt::arg("values", values));
}

}  // namespace hubward::cli::shells
