#include <fmt/format.h>

#include "base/config/suggestions.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/word_list.hpp"
#include "cli/command.hpp"
#include "cli/settings_change.hpp"

namespace hubward::cli::config_command {
namespace {

using config::Setting;

/// These may hold a password or a token.
constexpr std::string_view secret_keys = "oauth.client_secret http.state watch.webhook_url";

Result<const Setting*> find_setting(std::string_view typed) {
  const std::string key = replace_all(lowered(trim(typed)), "-", "_");
  if (const Setting* setting = config::setting_named(key == "tier" ? "core.tier" : key))
    return setting;
  return fail(ErrorKind::usage, fmt::format("there is no setting {}", abridged(typed)),
              key.starts_with("rules") ? "`hubward rules` shows and changes rules."
                                       : config::suggest_key(key));
}

/// Returns the value in the type that a settings file has for it.
Json value_of(const Setting& setting, const config::Settings& settings) {
  std::string text = setting.show(settings);
  if (setting.is_switch()) return parse_boolean(text) == true;
  if (setting.is_list()) return split(text, ',');
  if (const auto* number = std::get_if<std::int64_t config::Settings::*>(&setting.member))
    return settings.**number;
  return text;
}

Json shown_value(const Setting& setting, const config::Settings& settings,
                 const Redactor& redactor) {
  if (is_among(setting.key, secret_keys) && setting.show(settings) != setting.show({}))
    return "(not shown)";
  Json value = value_of(setting, settings);
  for_each_string(value, [&](std::string& text) { redactor.redact(text); });
  return value;
}

std::string origin_of(const Setting& setting, const config::LenientLoad& loaded) {
  const config::Settings& settings = loaded.settings;
  if (const auto set = loaded.origins.find(&setting); set != loaded.origins.end())
    return set->second;
  return settings.managed && setting.show(settings) != setting.show({}) ? settings.managed->file
                                                                        : "";
}

void list(App& app, const config::LenientLoad& loaded) {
  Json listing = Json::object();
  for (const Setting& setting : config::all_settings()) {
    const std::string origin = origin_of(setting, loaded);
    if (setting.is_unsupported || (origin.empty() && !app.args.has("--all"))) continue;
    listing[setting.key] = {{"value", shown_value(setting, loaded.settings, app.redactor)},
                            {"origin", text_or_null(origin)}};
  }
  if (app.args.has("--json")) {
    app.terminal.print(to_text(listing));
    return;
  }
  for (const auto& [key, entry] : listing.items())
    app.terminal.print(
        fmt::format(" = {}{}{}", to_text(entry["value"]), entry["origin"].is_null() ? "" : "  # ",
                    string_at(entry, "origin")),
        key);
  const auto print_rules = [&](std::string_view table, const std::vector<config::Override>& rules) {
    for (const config::Override& rule : rules)
      app.terminal.print(" = " + to_text(rule.value), fmt::format("{}.{}", table, rule.name));
  };
  print_rules("rules", loaded.settings.rules);
  for (const config::RepoSection& section : loaded.settings.sections) {
    const std::string table = "repo." + to_text(section.pattern);
    if (!section.tier.empty()) app.terminal.print(" = " + to_text(section.tier), table + ".tier");
    if (section.is_read_only) app.terminal.print(" = true", table + ".read_only");
    print_rules(table + ".rules", section.rules);
  }
  for (const auto& project : loaded.settings.projects)
    app.terminal.note(project->file + " tightens these for this project.");
  if (!app.args.has("--all"))
    app.terminal.note(
        "all else has its default. `hubward config --all` lists it, and `hubward rules` the "
        "rules.");
}

void explain(App& app, const Setting& setting, const config::LenientLoad& loaded) {
  const Json value = shown_value(setting, loaded.settings, app.redactor);
  if (app.args.has("--json")) {
    app.terminal.print(to_text(value));
    return;
  }
  std::string text = fmt::format(" = {}\n{}.", to_text(value), setting.help);
  const auto add = [&](std::string_view name, std::string_view fact) {
    if (!fact.empty()) text += fmt::format("\n  {:<9} {}", name, fact);
  };
  add("Set by", origin_of(setting, loaded));
  for (const config::RepoSection& section : loaded.settings.sections) {
    if (setting.key == "core.tier" && !section.tier.empty())
      add("Except", fmt::format("{} in {}", section.tier, section.pattern));
    if (setting.key == "tools.read_only" && section.is_read_only)
      add("Except", "true in " + section.pattern);
  }
  add("Default", to_text(value_of(setting, {})));
  add("Choices", replace_all(setting.choices, " ", ", "));
  add("Range", setting.range());
  add("Variable", setting.variable);
  add("Flag", setting.flag);
  app.terminal.print(text, setting.key);
}

Result<Exit> change(App& app, const Setting& setting) {
  const ParsedArgs& args = app.args;
  if (args.has("VALUE") == args.has("--unset"))
    return fail(ErrorKind::usage, "give either a value or --unset");
  config::Settings parsed;
  if (args.has("VALUE")) TRY(setting.assign(parsed, args.value("VALUE"), setting.key));
  std::string_view name = setting.key;
  std::vector<std::string> key = {std::string(take_until(name, '.')), std::string(name)};
  if (args.has("--repository")) {
    if (!is_among(setting.key, "core.tier tools.read_only"))
      return fail(ErrorKind::usage,
                  "only core.tier, tools.read_only and rules can differ by repository");
    key.erase(key.begin());
  }
  TRY(change_setting(app, std::move(key), args.has("VALUE") ? value_of(setting, parsed) : Json()));
  if (!app.environment.first_of({setting.variable}).empty())
    app.terminal.warn(fmt::format("{} is set, and overrides the file.", setting.variable));
  return Exit::done;
}

Result<Exit> run(App& app) {
  const ParsedArgs& args = app.args;
  const Setting* setting = args.has("KEY") ? TRY(find_setting(args.value("KEY"))) : nullptr;
  if (args.has("VALUE") || args.has("--unset") || args.has("--repository")) {
    if (setting == nullptr) return fail(ErrorKind::usage, "name the setting to change");
    return change(app, *setting);
  }
  const config::LenientLoad loaded =
      config::load_settings_leniently(*TRY(app.folders()), app.environment);
  for (const Error& error : loaded.errors) app.terminal.warn(error.text());
  for (const std::string& warning : loaded.settings.warnings) app.terminal.warn(warning);
  if (setting == nullptr) {
    list(app, loaded);
  } else {
    explain(app, *setting, loaded);
  }
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "config",
          .summary = "List your settings, or explain or change one",
          .example = "hubward config repos.write 'me/*'",
          .options = {{"KEY", Arity::optional_operand, "A setting, such as core.tier"},
                      {"VALUE", Arity::optional_operand, "Its new value; a list has commas"},
                      {"--unset", Arity::none, "Take it out of the file"},
                      {"--repository", Arity::value,
                       "Change it only for this repository, or for org/*"},
                      {"--all", Arity::none, "Also list the settings that have their defaults"},
                      {"--json", Arity::none, "Print JSON"}},
          .run = run};
}

}  // namespace hubward::cli::config_command
