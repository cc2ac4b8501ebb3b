#include "cli/shells/grammar.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"

namespace hubward::cli::shells {
namespace {

Verb verb_of(const Command& command) {
  Verb verb{.name = command.name, .summary = command.summary};
  for (const Option& option : command.options) {
    std::vector<std::string> values;
    if (option.completions != nullptr) values = option.completions();
    if (option.is_flag()) {
      Flag& flag = verb.flags.emplace_back(
          Flag{{option.name}, option.help, option.arity == Arity::value, std::move(values)});
      if (!option.short_name.empty()) flag.spellings.push_back(option.short_name);
    } else if (!std::exchange(verb.takes_operands, true)) {
      verb.values = std::move(values);
    }
  }
  return verb;
}

}  // namespace

Grammar Grammar::from_declarations() {
  Grammar grammar;
  grammar.flags = {{{"--help", "-h"}, "Print help and exit"}};
  for (const config::Setting& setting : config::all_settings()) {
    if (setting.flag.empty() || setting.is_unsupported) continue;
    const std::vector<std::string_view> choices = split(setting.choices, ' ');
    grammar.flags.push_back(
        {{setting.flag}, setting.help, !setting.is_switch(), {choices.begin(), choices.end()}});
  }
  for (const Command& command : all_commands()) grammar.verbs.push_back(verb_of(command));
  return grammar;
}

std::string value_flag_names(const std::vector<Flag>& flags) {
  std::vector<std::string_view> spellings;
  for (const Flag& flag : flags) {
    if (flag.takes_value) std::ranges::copy(flag.spellings, std::back_inserter(spellings));
  }
  return fmt::to_string(fmt::join(spellings, " "));
}

}  // namespace hubward::cli::shells
