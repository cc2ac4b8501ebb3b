#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/shells/scripts.hpp"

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

std::string lines_for(const std::vector<Option>& flags, std::string_view start) {
  std::string lines;
  for (const Option& flag : flags) {
    lines += start;
    for (std::string_view name : spellings_of(flag)) {
      lines += consume_prefix(name, "--") ? fmt::format(" -l {}", name)
                                          : fmt::format(" -s {}", name.substr(1));
    }
    if (flag.arity == Arity::value) {
      const std::string choices = choices_of(flag);
      lines += choices.empty() ? " -r" : fmt::format(" -xa '{}'", choices);
    }
    lines += fmt::format(" -d {}\n", fish_word(flag.help));
  }
  return lines;
}

}  // namespace

std::string fish_script() {
  std::vector<Option> all_flags = global_flags();
  std::string lines = lines_for(global_flags(), "complete -c hubward");
  for (const Command& command : all_commands()) {
    lines += fmt::format("\n{} -fa {} -d {}\n", complete_after(""), command.name,
                         fish_word(command.summary));
    lines += lines_for(flags_of(command), complete_after(fmt::format("{} *", command.name)));
    if (const std::string choices = first_operand_choices(command); !choices.empty()) {
      lines +=
          fmt::format("{} -fa '{}'\n", complete_after(fmt::format("{} ", command.name)), choices);
    }
    std::ranges::copy(flags_of(command), std::back_inserter(all_flags));
  }
  return fmt::format(fish_template, fmt::arg("valued", value_flag_names(all_flags)),
                     fmt::arg("lines", lines));
}

}  // namespace hubward::cli::shells
