#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/command.hpp"
#include "cli/rule_text.hpp"
#include "cli/settings_change.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::cli::rules {
namespace {

using policy::Rule;

struct Listed {
  const Rule* rule = nullptr;
  bool is_in_force = false;

  [[nodiscard]] std::string verdict() const {
    if (!is_in_force) return "off";
    return policy::name_of(rule->decision) + (rule->match.skips_routine ? " unless routine" : "");
  }
};

/// Returns each rule once, in its strictest form that applies, and the built-in ones that are off.
std::vector<Listed> rules_for(const enforce::RuleSet& rule_set, std::string_view repository) {
  std::vector<Listed> listed;
  for (const Rule& rule : policy::built_in_rules()) listed.push_back({&rule});
  for (const std::span<const Rule> list :
       rule_set.lists_for(std::span(&repository, repository.empty() ? 0 : 1))) {
    for (const Rule& rule : list) {
      const auto known =
          std::ranges::find(listed, rule.id, [](const Listed& one) { return one.rule->id; });
      if (known == listed.end()) {
        listed.push_back({&rule, true});
      } else if (!known->is_in_force || rule.decision > known->rule->decision || rule.is_managed) {
        *known = {&rule, true};
      }
    }
  }
  return listed;
}

Json as_json(const Listed& listed) {
  const Rule& rule = *listed.rule;
  return {{"id", rule.id},
          {"pack", rule.pack},
          {"verdict", listed.is_in_force ? policy::name_of(rule.decision) : "off"},
          {"unless_routine", listed.is_in_force && rule.match.skips_routine},
          {"managed", rule.is_managed}};
}

std::string explanation_of(const Listed& listed, const config::Settings& settings) {
  const Rule& rule = *listed.rule;
  std::string text = fmt::format(": {}\n  Matches   {}\n  Pack      {}", listed.verdict(),
                                 describe_match(rule), rule.pack);
  for (const config::Override& line : settings.rules) {
    if (policy::same_name(line.name, rule.id)) text += "\n  Set by    " + line.location;
  }
  for (const config::RepoSection& section : settings.sections) {
    for (const config::Override& line : section.rules) {
      if (policy::same_name(line.name, rule.id))
        text += fmt::format("\n  In {}: {}, set by {}", section.pattern, line.value, line.location);
    }
  }
  const std::string_view message =
      rule.agent_message.empty() ? rule.additional_context : rule.agent_message;
  if (!message.empty()) text += fmt::format("\nThe agent is told: {}", trim(message));
  return text + (rule.is_managed
                     ? "\nNo line under [rules] can loosen it."
                     : fmt::format("\n`hubward rules {} VERDICT` changes it.", rule.id));
}

Result<Exit> run(App& app) {
  const ParsedArgs& args = app.args;
  const config::Folders& folders = *TRY(app.folders());
  const config::LenientLoad loaded =
      config::load_settings_leniently(folders, app.environment, args.settings);
  const enforce::RuleSet rule_set = enforce::load_rules(loaded.settings, folders);
  const std::string repository = args.value("--repository");
  std::vector<Listed> listed = rules_for(rule_set, repository);
  if (args.has("RULE")) {
    const std::string id(trim(args.value("RULE")));
    if (args.value("VERDICT") == "default") {
      TRY(change_setting(app, {"rules", id}, nullptr));
      return Exit::done;
    }
    std::vector<std::string_view> ids;
    ids.reserve(listed.size());
    for (const Listed& one : listed) ids.push_back(one.rule->id);
    std::erase_if(listed, [&](const Listed& one) { return !policy::same_name(one.rule->id, id); });
    const bool is_turned_off = std::ranges::any_of(
        loaded.settings.rules,
        [&](const config::Override& line) { return policy::same_name(line.name, id); });
    if (listed.empty() && !(is_turned_off && args.has("VERDICT")))
      return fail(ErrorKind::usage, fmt::format("there is no rule {}", abridged(id)),
                  suggest(id, ids, "`hubward rules --all` lists them."));
    if (args.has("VERDICT")) {
      if (!listed.empty() && listed.front().rule->pack == "settings")
        return fail(ErrorKind::usage, id + " only enforces other settings",
                    "`hubward config` changes those.");
      TRY(change_setting(
          app, {"rules", id},
          TRY(config::parse_choice(config::rule_choices, args.value("VERDICT"), "the verdict"))));
      for (const std::string& warning :
           enforce::load_rules(config::load_settings_leniently(folders, app.environment).settings,
                               folders)
               .warnings)
        app.terminal.warn(warning);
      return Exit::done;
    }
  } else if (!args.has("--all")) {
    std::erase_if(listed, [](const Listed& one) { return !one.is_in_force; });
  }

  for (const auto* problems : {&loaded.errors, &rule_set.problems}) {
    for (const Error& problem : *problems) app.terminal.warn(problem.text());
  }
  Json listing = Json::array();
  for (const Listed& one : listed) {
    if (args.has("--json")) {
      listing.push_back(as_json(one));
    } else if (args.has("RULE")) {
      app.terminal.print(explanation_of(one, loaded.settings), one.rule->id);
    } else {
      app.terminal.print(fmt::format("{:<39} {:<19} {}", one.rule->id, one.verdict(),
                                     replace_all(describe_match(*one.rule), "`", "")));
    }
  }
  if (args.has("--json")) app.terminal.print(to_text(listing));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "rules",
          .summary = "List the rules in force, or explain or change one",
          .example = "hubward rules ask-merge allow --repository me/notes",
          .settings = "core.tier",
          .options = {{"RULE", Arity::optional_operand, "A rule's id"},
                      {"VERDICT", Arity::optional_operand, "Its new verdict, or default", "",
                       "off allow nudge ask deny default"},
                      {"--repository", Arity::value,
                       "List or change them for this repository, or for org/*"},
                      {"--all", Arity::none, "Also list the built-in rules that are off"},
                      {"--json", Arity::none, "Print JSON"}},
          .run = run};
}

}  // namespace hubward::cli::rules
