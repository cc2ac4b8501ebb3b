#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "enforce/rule_set.hpp"
#include "frontends/mcp_server/selection.hpp"

namespace hubward::cli::validate {
namespace {

policy::Packs read_packs_from_flag(App& app, std::string_view flag) {
  const std::string folder = app.args.value(flag);
  if (!is_present(folder)) app.terminal.warn(fmt::format("there is no folder {}", folder));
  return policy::read_packs(folder);
}

Result<Exit> run(App& app) {
  // The settings refer to the user's own rules, so they are checked only together with those.
  config::LenientLoad checked;
  enforce::RuleSet rules;
  if (app.args.has("--rules-dir")) {
    rules = enforce::assemble_rules({}, read_packs_from_flag(app, "--rules-dir"));
  } else {
    const config::Folders folders = config::Folders::find(app.environment);
    checked = config::load_settings_leniently(folders, app.environment, app.args.settings);
    rules = enforce::load_rules(checked.settings, folders);
  }
  std::size_t count = rules.rules_read;
  std::vector<Error>& problems = checked.errors;
  if (app.args.has("--packs-dir")) {
    const policy::Packs packs = read_packs_from_flag(app, "--packs-dir");
    std::ranges::copy(packs.problems, std::back_inserter(problems));
    count += packs.rules.size();
  }
  std::ranges::copy(rules.problems, std::back_inserter(problems));

  const Notify warn = app.warn();
  std::ranges::for_each(checked.settings.warnings, warn);
  std::ranges::for_each(rules.warnings, warn);
  if (const auto enabled = mcp_server::select_tools(checked.settings, warn); !enabled) {
    problems.push_back(enabled.error());
  }

  for (const Error& problem : problems) app.terminal.error(problem.text());
  if (!problems.empty()) return Exit::failed;
  app.terminal.note(fmt::format("OK: {} read, beside the {} built in.", pluralize(count, "rule"),
                                policy::built_in_rules().size()));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "validate",
          .summary = "Look for errors in the settings and the rule files",
          .example = "hubward validate",
          .options = {{"--rules-dir", Arity::value, "Check this folder instead of your own"},
                      {"--packs-dir", Arity::value, "Check this folder of packs as well"}},
          .run = run};
}

}  // namespace hubward::cli::validate
