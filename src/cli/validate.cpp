#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "decide/rulebook.hpp"

namespace hubward::cli::validate {
namespace {

policy::Packs read_given(const Invocation& invocation, std::string_view flag) {
  const std::string folder = invocation.words.one(flag);
  if (!is_present(folder)) invocation.terminal.warn(fmt::format("there is no folder {}", folder));
  return policy::read_packs(folder);
}

Result<Exit> run(const Invocation& invocation) {
  const Words& words = invocation.words;
  // The settings speak of the user's own rules, so they are checked only together with those.
  config::Salvaged checked;
  policy::Packs own;
  if (words.has("--rules-dir")) {
    own = read_given(invocation, "--rules-dir");
  } else {
    const config::Folders folders = config::Folders::find(invocation.environment);
    checked = config::salvage_settings(folders, invocation.environment, words.settings);
    if (!folders.config.empty()) own = policy::read_packs(folders.rules_folder());
  }
  std::size_t count = own.rules.size();
  std::vector<Error>& problems = checked.problems;
  if (words.has("--packs-dir")) {
    const policy::Packs packs = read_given(invocation, "--packs-dir");
    std::ranges::copy(packs.problems, std::back_inserter(problems));
    count += packs.rules.size();
  }
  const decide::Rulebook book = decide::assemble_rulebook(checked.settings, std::move(own));
  std::ranges::copy(book.problems, std::back_inserter(problems));

  for (const Error& problem : problems) invocation.terminal.error(problem.text());
  if (!problems.empty()) return Exit::failed;
  invocation.terminal.note(fmt::format("OK: {} read, beside the {} built in.",
                                       counted(count, "rule"), policy::built_in_rules().size()));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "validate",
          .summary = "Look for faults in the settings and the rule files",
          .options = {{"--rules-dir", Takes::value, "Check this folder instead of your own"},
                      {"--packs-dir", Takes::value, "Check this folder of packs as well"}},
          .run = run};
}

}  // namespace hubward::cli::validate
