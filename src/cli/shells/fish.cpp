#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/shells/grammar.hpp"

namespace hubward::cli::shells {
namespace {

constexpr std::string_view fish_template =
    R"(# Completion for hubward in fish, from `hubward completion fish`.

# Whether the command and operands so far, each followed by a space, match the pattern.
function __hubward_after --argument-names pattern
    set -l valued {valued}
    set -l seen ''
    set -l previous ''
    for word in (commandline -opc)[2..-1]
        if not string match -q -- '-*' $word; and not contains -- $previous $valued
            set seen "$seen$word "
        end
        set previous $word
    end
    string match -q -- $pattern $seen
end

complete -c hubward -n '__hubward_after ""' -l version -d 'Print the version and exit'
{lines})";

std::string fish_word(std::string_view text) {
  return fmt::format("'{}'", replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'"));
}

std::string complete_after(std::string_view pattern) {
  return fmt::format(R"(complete -c hubward -n '__hubward_after "{}"')", pattern);
}

std::string lines_for(const std::vector<Flag>& flags, std::string_view start) {
  std::string lines;
  for (const Flag& flag : flags) {
    lines += start;
    for (std::string_view name : flag.spellings) {
      lines += consume_prefix(name, "--") ? fmt::format(" -l {}", name)
                                          : fmt::format(" -s {}", name.substr(1));
    }
    if (flag.takes_value) {
      lines += flag.values.empty() ? " -r" : fmt::format(" -xa '{}'", fmt::join(flag.values, " "));
    }
    lines += fmt::format(" -d {}\n", fish_word(flag.help));
  }
  return lines;
}

}  // namespace

std::string fish_script(const Grammar& grammar) {
  std::vector<Flag> all_flags = grammar.flags;
  std::string lines = lines_for(grammar.flags, "complete -c hubward");
  for (const Verb& verb : grammar.verbs) {
    lines +=
        fmt::format("\n{} -fa {} -d {}\n", complete_after(""), verb.name, fish_word(verb.summary));
    lines += lines_for(verb.flags, complete_after(fmt::format("{} *", verb.name)));
    if (!verb.values.empty()) {
      lines += fmt::format("{} -fa '{}'\n", complete_after(fmt::format("{} ", verb.name)),
                           fmt::join(verb.values, " "));
    }
    std::ranges::copy(verb.flags, std::back_inserter(all_flags));
  }
  return fmt::format(fish_template, fmt::arg("valued", value_flag_names(all_flags)),
                     fmt::arg("lines", lines));
}

}  // namespace hubward::cli::shells
