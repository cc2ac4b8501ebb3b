#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/shells/grammar.hpp"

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

std::string action_for(const std::vector<std::string>& values) {
  return values.empty() ? "_files" : fmt::format("({})", fmt::join(values, " "));
}

/// Returns the flags in the notation of `_arguments`, each after a `separator`.
std::string specs_for(const std::vector<Flag>& flags, std::string_view separator) {
  std::string specs;
  for (const Flag& flag : flags) {
    const std::string help = replace_all(replace_all(flag.help, "[", "\\["), "]", "\\]");
    for (const std::string_view name : flag.spellings) {
      specs += separator;
      specs += zsh_word(flag.takes_value ? fmt::format("*{}{}[{}]:value:{}", name,
                                                       name.starts_with("--") ? "=" : "+", help,
                                                       action_for(flag.values))
                                         : fmt::format("{}[{}]", name, help));
    }
  }
  return specs;
}

}  // namespace

std::string zsh_script(const Grammar& grammar) {
  std::string verbs;
  std::string commands;
  for (const Verb& verb : grammar.verbs) {
    verbs += "\n    " + zsh_word(fmt::format("{}:{}", verb.name, verb.summary));
    std::string specs = specs_for(verb.flags, " \\\n      ");
    if (verb.takes_operands) {
      specs += fmt::format(" \\\n      ':operand:{}' '*:operand:_files'", action_for(verb.values));
    }
    commands += fmt::format("    rest:{}) _arguments $flags{} ;;\n", verb.name, specs);
  }
  return fmt::format(zsh_template, fmt::arg("flags", specs_for(grammar.flags, "\n    ")),
                     fmt::arg("verbs", verbs), fmt::arg("commands", commands));
}

}  // namespace hubward::cli::shells
