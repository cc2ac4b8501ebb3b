#include "frontends/setup/doctor/doctor.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/command.hpp"

namespace hubward::cli::doctor {
namespace {

using hubward::doctor::CheckResult;
using hubward::doctor::Health;

std::string_view name_of(Health health) {
  if (health == Health::ok) return "ok";
  return health == Health::warning ? "warning" : "fault";
}

Result<Exit> run(App& app) {
  const bool as_json = app.args.has("--json");
  Json findings = Json::array();
  std::size_t errors = 0;
  const auto report = [&](const CheckResult& finding) {
    const std::string what = app.redactor.redacted(finding.what);
    const std::string fix = app.redactor.redacted(finding.fix);
    errors += finding.health == Health::error ? 1 : 0;
    findings.push_back({{"subject", finding.subject},
                        {"health", name_of(finding.health)},
                        {"what", what},
                        {"fix", text_or_null(fix)}});
    if (as_json) return;
    const std::string label = fmt::format("{:<8}", name_of(finding.health));
    const std::string text =
        fmt::format("{}: {}{}{}", finding.subject, what, fix.empty() ? "" : "\n        → ", fix);
    app.terminal.print(finding.health == Health::ok ? label + text : text,
                       finding.health == Health::ok ? "" : label);
  };
  const config::Folders& folders = *TRY(app.folders());
  const config::LenientLoad loaded =
      config::load_settings_leniently(folders, app.environment, app.args.settings);
  TRY(hubward::doctor::examine({app.environment, folders, loaded.settings, app.redactor},
                               loaded.errors, report,
                               Deadline(std::chrono::minutes(5), app.interruption)));
  if (as_json) app.terminal.print(to_text(findings));
  if (errors == 0) return Exit::done;
  app.terminal.note(fmt::format("found {}.", pluralize(errors, "fault")));
  return Exit::failed;
}

}  // namespace

Command command() {
  return {.name = "doctor",
          .summary = "Check the credential, the programs, the settings and each agent's hook",
          .example = "hubward doctor",
          .settings = "github.host credential",
          .options = {{"--json", Arity::none, "Print the findings as JSON"}},
          .run = run};
}

}  // namespace hubward::cli::doctor
