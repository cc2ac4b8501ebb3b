#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "enforce/rule_set.hpp"
#include "frontends/mcp_server/selection.hpp"

namespace hubward::cli::validate {
namespace {

policy::Packs read_given(const Invocation& invocation, std::string_view flag) {
  const std::string folder = invocation.words.one(flag);
  if (!is_present(folder)) invocation.terminal.warn(fmt::format("there is no folder {}", folder));
  return policy::read_packs(folder);
}

Result<Exit> run(const Invocation& invocation) {
  const ParsedArgs& words = invocation.words;
  // The settings speak of the user's own rules, so they are checked only together with those.
  config::LenientLoad checked;
  enforce::RuleSet book;
  if (words.has("--rules-dir")) {
    book = enforce::assemble_rules({}, read_given(invocation, "--rules-dir"));
  } else {
    const config::Folders folders = config::Folders::find(invocation.environment);
    checked = config::load_settings_leniently(folders, invocation.environment, words.settings);
    book = enforce::load_rules(checked.settings, folders);
  }
  std::size_t count = book.rules_read;
  std::vector<Error>& problems = checked.problems;
  if (words.has("--packs-dir")) {
    const policy::Packs packs = read_given(invocation, "--packs-dir");
    std::ranges::copy(packs.problems, std::back_inserter(problems));
    count += packs.rules.size();
  }
  std::ranges::copy(book.problems, std::back_inserter(problems));

  const Notify warn = std::bind_front(&Terminal::warn, &invocation.terminal);
  std::ranges::for_each(checked.settings.warnings, warn);
  std::ranges::for_each(book.warnings, warn);
  if (const auto offer = server::select_tools(checked.settings, warn); !offer) {
    problems.push_back(offer.error());
  }

  for (const Error& problem : problems) invocation.terminal.error(problem.text());
  if (!problems.empty()) return Exit::failed;
  invocation.terminal.note(fmt::format("OK: {} read, beside the {} built in.",
                                       counted(count, "rule"), policy::built_in_rules().size()));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "validate",
          .summary = "Look for errors in the settings and the rule files",
          .options = {{"--rules-dir", Arity::value, "Check this folder instead of your own"},
                      {"--packs-dir", Arity::value, "Check this folder of packs as well"}},
          .run = run};
}

}  // namespace hubward::cli::validate
