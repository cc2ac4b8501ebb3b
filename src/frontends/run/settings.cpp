#include "frontends/run/settings.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "base/word_list.hpp"

namespace hubward::run_session {
namespace {

/// Every tool goes through the enforcer, so it does no harm which of them are offered.
bool may_choose(const config::Setting& setting, std::string_view value) {
  constexpr std::string_view free =
      "github.repo tools.toolsets tools.default_toolsets tools.tools tools.features tools.insiders "
      "tools.dynamic_toolsets tools.compact "
      "tools.result_bytes tools.content_window_size tracker.footer";
  return is_among(setting.key, free) ||
         (is_among(setting.key, "tools.read_only lockdown.enabled") &&
          parse_boolean(value) == true);
}

Result<> check_choice(const config::Settings& session, const config::Setting& setting,
                      std::string_view value, std::string_view origin) {
  config::Settings chosen = session;
  TRY(setting.assign(chosen, value, origin));
  // More tools may be excluded, but none that the user has excluded may come back.
  const bool only_excludes = setting.key == "tools.exclude" && session.excluded_tools.empty();
  if (may_choose(setting, value) || only_excludes || setting.show(chosen) == setting.show(session))
    return {};
  return fail(
      ErrorKind::refused,
      fmt::format("within `hubward run`, {} cannot differ from the session's own setting", origin),
      "The user can give it to `hubward run`, or put it into the settings file.");
}

}  // namespace

Environment environment_with_flags(const config::Runtime& runtime) {
  Environment environment = runtime.environment;
  for (const auto& [setting, value] : runtime.flags) {
    if (!setting->variable.empty()) environment.set(setting->variable, value);
  }
  return environment;
}

void remove_credentials(Environment& environment) {
  for (const std::string_view variable : secret_variables) environment.unset(variable);
  for (const config::Setting& setting : config::all_settings()) {
    if (is_among(setting.table(), "credential oauth app") || setting.key == "http.state")
      environment.unset(setting.variable);
  }
}

Environment settings_in(const Environment& environment) {
  Environment settings;
  for (const config::Setting& setting : config::all_settings()) {
    const std::string_view value = environment.first_of({setting.variable});
    if (!value.empty() && !is_among(setting.table(), "http watch sandbox"))
      settings.set(setting.variable, value);
  }
  return settings;
}

Result<Environment> environment_for_command(const config::Runtime& runtime,
                                            const Environment& variables,
                                            const std::vector<config::FlagValue>& flags) {
  for (const auto& [setting, value] : flags)
    TRY(check_choice(runtime.settings, *setting, value, setting->flag));
  Environment environment = environment_with_flags(runtime);
  for (const config::Setting& setting : config::all_settings()) {
    const std::string_view value = variables.first_of({setting.variable});
    if (value.empty() || value == environment.first_of({setting.variable})) continue;
    TRY(check_choice(runtime.settings, setting, value, setting.variable));
    environment.set(setting.variable, value);
  }
  return environment;
}

}  // namespace hubward::run_session
