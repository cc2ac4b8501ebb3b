#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/shells/grammar.hpp"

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

std::string long_names(const std::vector<Flag>& flags) {
  std::vector<std::string_view> names;
  names.reserve(flags.size());
  for (const Flag& flag : flags) names.push_back(flag.spellings.front());
  return fmt::to_string(fmt::join(names, " "));
}

std::string case_for(std::string_view command, std::string_view position,
                     const std::vector<std::string>& values) {
  if (values.empty()) return "";
  return fmt::format("      {}' {}') words='{}' ;;\n", command, position, fmt::join(values, " "));
}

std::string cases_for(std::string_view command, const std::vector<Flag>& flags) {
  std::string cases;
  for (const Flag& flag : flags) {
    for (const std::string_view name : flag.spellings)
      cases += case_for(command, name, flag.values);
  }
  return cases;
}

}  // namespace

std::string bash_script(const Grammar& grammar) {
  std::string commands;
  std::string values = cases_for("*", grammar.flags);
  for (const Verb& verb : grammar.verbs) {
    values += case_for(verb.name, "0", verb.values) + cases_for(verb.name, verb.flags);
    if (verb.flags.empty()) continue;
    commands += fmt::format("        {}) flags+=' {}' valued+=' {}' ;;\n", verb.name,
                            long_names(verb.flags), value_flag_names(verb.flags));
  }
  return fmt::format(
      bash_template, fmt::arg("flags", long_names(grammar.flags)),
      fmt::arg("valued", value_flag_names(grammar.flags)), fmt::arg("commands", commands),
      fmt::arg("names", fmt::join(names_in(grammar.verbs), " ")), fmt::arg("values", values));
}

}  // namespace hubward::cli::shells
