#include "frontends/setup/doctor/doctor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "credentials/github_session.hpp"
#include "enforce/rule_set.hpp"
#include "frontends/mcp_server/selection.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::doctor {
namespace {

constexpr std::string_view settings_fix =
    "Correct that; `hubward reference settings` lists them all.";

/// Returns the enabled tools.
std::vector<api::Tool> examine_settings(const config::Runtime& runtime,
                                        std::span<const Error> errors, const Report& report) {
  const config::Folders& folders = runtime.folders;
  const auto warn = [&](std::string_view text) {
    report({"settings", Health::warning, std::string(text), "Remove or correct that setting."});
  };
  const enforce::RuleSet rules = enforce::load_rules(runtime.settings, folders);
  std::ranges::for_each(runtime.settings.warnings, warn);
  std::ranges::for_each(rules.warnings, warn);
  Result<mcp_server::EnabledTools> enabled = mcp_server::select_tools(runtime.settings, warn);

  std::vector<Error> problems(errors.begin(), errors.end());
  std::ranges::copy(rules.problems, std::back_inserter(problems));
  if (!enabled) problems.push_back(enabled.error());
  for (const Error& problem : problems) report(error_finding("settings", problem, settings_fix));
  if (problems.empty()) {
    report(
        {"settings", Health::ok,
         is_present(folders.settings_file()) ? folders.settings_file().native() : "the defaults"});
  }
  return enabled ? std::move(enabled->tools) : std::vector<api::Tool>();
}

/// Without a writable state folder, no write is sent and nothing can be approved.
void examine_state(const config::Folders& folders, const Report& report) {
  Path existing = folders.audit_file();
  while (!is_present(existing) && existing.has_relative_path()) existing = existing.parent_path();
  const bool is_in_the_way =
      existing != folders.audit_file() && !std::filesystem::is_directory(existing);
  if (access(existing.c_str(), W_OK) == 0 && !is_in_the_way) {
    report({"state", Health::ok, folders.state});
  } else {
    report({"state", Health::error,
            fmt::format("the audit log cannot be written, because of {}", existing.native()),
            "Make that writable, or set XDG_STATE_HOME to another folder."});
  }
}

/// Each database holds irreplaceable data: approvals and labels, or one checkout's checkpoints.
void examine_databases(const config::Runtime& runtime, const Report& report) {
  const config::Folders& folders = runtime.folders;
  if (const Result<> checked = store::Database::check(folders.state_file()); !checked) {
    report({"state", Health::error, checked.error().cause,
            "Move it away. That ends the waiting requests, grants and labels, and the undo of "
            "tools' writes. "
            "Checkpoints and snapshots stay."});
  }
  for (const Path& folder :
       undo::local::StoreFolder(runtime.settings, folders, runtime.environment).list()) {
    if (const Result<> checked = store::Database::check(undo::local::Store::file_in(folder));
        !checked) {
      report(
          {"checkpoints", Health::error, checked.error().cause,
           fmt::format("Move {} away. Its checkout then gets new checkpoints.", folder.native())});
    }
  }
}

}  // namespace

Result<> examine(const config::Runtime& runtime, std::span<const Error> settings_errors,
                 const Report& report, const Deadline& deadline) {
  const std::vector<api::Tool> tools = examine_settings(runtime, settings_errors, report);
  examine_state(runtime.folders, report);
  examine_databases(runtime, report);
  const Result<github::Host> host = github::Host::parse(runtime.settings.host);
  if (!host) {
    report(error_finding("host", host.error(), settings_fix));
  } else if (runtime.settings.has_errors) {
    // The broken line may be the one that names the host.
    report({"credential", Health::warning, "not checked, since the settings have an error",
            "Fix that, and run `hubward doctor` again."});
  } else {
    const credentials::GitHubSession github(runtime, *host);
    examine_credentials(github.context, tools, report, deadline);
  }
  examine_programs(runtime, report, deadline);
  std::ranges::for_each(setup::check_agents(runtime, deadline), report);
  return deadline.check();
}

}  // namespace hubward::doctor
