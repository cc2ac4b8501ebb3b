#include "frontends/setup/doctor/doctor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "enforce/rule_set.hpp"
#include "frontends/mcp_server/selection.hpp"
#include "undo/local/store_folder.hpp"

namespace hubward::doctor {
namespace {

constexpr std::string_view mend_settings =
    "Correct that; `hubward reference settings` lists them all.";

/// Gives the tools on offer.
std::vector<api::Tool> examine_settings(const config::LenientLoad& loaded,
                                        const config::Folders& folders, const Report& report) {
  const auto warn = [&](std::string_view text) {
    report({"settings", Health::warning, std::string(text), "Remove or correct that setting."});
  };
  const enforce::RuleSet book = enforce::load_rules(loaded.settings, folders);
  std::ranges::for_each(loaded.settings.warnings, warn);
  std::ranges::for_each(book.warnings, warn);
  Result<server::EnabledTools> offer = server::select_tools(loaded.settings, warn);

  std::vector<Error> problems = loaded.problems;
  std::ranges::copy(book.problems, std::back_inserter(problems));
  if (!offer) problems.push_back(offer.error());
  for (const Error& problem : problems) report(fault_in("settings", problem, mend_settings));
  if (problems.empty()) {
    report(
        {"settings", Health::ok,
         is_present(folders.settings_file()) ? folders.settings_file().native() : "the defaults"});
  }
  return offer ? std::move(offer->tools) : std::vector<api::Tool>();
}

/// Without it no write is sent, and nothing can be approved.
void examine_state(const config::Folders& folders, const Report& report) {
  Path existing = folders.audit_file();
  while (!is_present(existing) && existing.has_relative_path()) existing = existing.parent_path();
  const bool is_in_the_way =
      existing != folders.audit_file() && !std::filesystem::is_directory(existing);
  if (access(existing.c_str(), W_OK) == 0 && !is_in_the_way) {
    report({"state", Health::ok, folders.state});
  } else {
    report({"state", Health::fault,
            fmt::format("the audit log cannot be written, because of {}", existing.native()),
            "Make that yours, or set XDG_STATE_HOME to another folder."});
  }
}

/// Each holds what cannot be had again: approvals and labels, or the checkpoints of one checkout.
void examine_databases(const config::Settings& settings, const config::Folders& folders,
                       const Environment& environment, const Report& report) {
  if (const Result<> sound = store::Database::check(folders.state_file()); !sound) {
    report({"state", Health::fault, sound.error().cause,
            "Move it away. That ends the waiting requests, grants and labels, and the undo of "
            "tools' writes. "
            "Checkpoints and snapshots stay."});
  }
  for (const Path& folder : undo::local::StoreFolder(settings, folders, environment).list()) {
    if (const Result<> sound = store::Database::check(undo::local::Store::file_in(folder));
        !sound) {
      report(
          {"checkpoints", Health::fault, sound.error().cause,
           fmt::format("Move {} away. Its checkout then gets new checkpoints.", folder.native())});
    }
  }
}

}  // namespace

Result<> examine(const Inputs& inputs, const Report& report, const Deadline& deadline) {
  const Environment& environment = inputs.environment;
  const config::Folders folders = TRY(config::Folders::locate(environment));
  const config::LenientLoad loaded =
      config::load_settings_leniently(folders, environment, inputs.flags);
  const credentials::Inputs situation{loaded.settings, folders, environment};
  const std::vector<api::Tool> tools = examine_settings(loaded, folders, report);
  examine_state(folders, report);
  examine_databases(loaded.settings, folders, environment, report);

  const Result<github::Host> host = github::Host::parse(loaded.settings.host);
  if (!host) {
    report(fault_in("host", host.error(), mend_settings));
  } else if (loaded.settings.is_faulty) {
    // The line that is lost may be the one that names the host.
    report({"credential", Health::warning, "not checked, since the settings have a fault",
            "Fix that, and run `hubward doctor` again."});
  } else {
    const auto http = github::curl_http(
        github::Network::from(environment, std::chrono::seconds(loaded.settings.timeout_seconds)));
    examine_credentials({situation, *host, *http, inputs.redactor}, tools, report, deadline);
  }
  examine_programs(situation, report, deadline);
  std::ranges::for_each(setup::check_up(situation, deadline), report);
  return deadline.check();
}

}  // namespace hubward::doctor
