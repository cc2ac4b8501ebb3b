#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/shells/scripts.hpp"

namespace hubward::cli::shells {
namespace {

constexpr std::string_view zsh_template = R"(#compdef hubward
# Completion for hubward in zsh, from `hubward completion zsh`.
_hubward() {{
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a flags=({flags}
  )
  local -a verbs=({verbs}
  )
  _arguments -C $flags '--version[Print the version and exit]' ':command:->verb' '*:: :->rest' && return
  case $state:$words[1] in
    verb:*) _describe command verbs ;;
{commands}  esac
}}

# It is either loaded from $fpath, or sourced.
if [[ $funcstack[1] == _hubward ]]; then _hubward "$@"; else compdef _hubward hubward; fi)";

std::string zsh_word(std::string_view text) {
  return fmt::format("'{}'", replace_all(text, "'", R"('\'')"));
}

std::string action_for(std::string_view values) {
  return values.empty() ? "_files" : fmt::format("({})", values);
}

/// Returns the flags in the notation of `_arguments`, each after a `separator`.
std::string specs_for(const std::vector<Option>& flags, std::string_view separator) {
  std::string specs;
  for (const Option& flag : flags) {
    const std::string help = replace_all(replace_all(flag.help, "[", "\\["), "]", "\\]");
    for (const std::string_view name : spellings_of(flag)) {
      specs += separator;
      specs += zsh_word(flag.arity == Arity::value ? fmt::format("*{}{}[{}]:value:{}", name,
                                                                 name.starts_with("--") ? "=" : "+",
                                                                 help, action_for(choices_of(flag)))
                                                   : fmt::format("{}[{}]", name, help));
    }
  }
  return specs;
}

}  // namespace

std::string zsh_script() {
  std::string verbs;
  std::string commands;
  for (const Command& command : all_commands()) {
    verbs += "\n    " + zsh_word(fmt::format("{}:{}", command.name, command.summary));
    std::string specs = specs_for(flags_of(command), " \\\n      ");
    if (!std::ranges::all_of(command.options, &Option::is_flag)) {
      specs += fmt::format(" \\\n      ':operand:{}' '*:operand:_files'",
                           action_for(first_operand_choices(command)));
    }
    commands += fmt::format("    rest:{}) _arguments $flags{} ;;\n", command.name, specs);
  }
  return fmt::format(zsh_template, fmt::arg("flags", specs_for(global_flags(), "\n    ")),
                     fmt::arg("verbs", verbs), fmt::arg("commands", commands));
}

}  // namespace hubward::cli::shells
