#include <fmt/format.h>

#include "base/tokens.hpp"
#include "cli/command.hpp"
#include "cli/setup_common.hpp"
#include "frontends/setup/install.hpp"

namespace hubward::cli::set_up {
namespace {

Result<std::vector<const setup::Agent*>> hosts_to_serve(const Invocation& invocation) {
  if (invocation.words.has("--host")) return named_hosts(invocation.words);
  std::vector<const setup::Agent*> found = setup::installed_hosts(invocation.environment);
  if (!found.empty()) return found;
  return fail(ErrorKind::not_found, "no agent host was found",
              "Install one, or name it: --host claude, codex, gemini, copilot or cursor.");
}

Result<> settle_offers(const Invocation& invocation, setup::Context& context,
                       const SetupContext& work) {
  const bool takes_all = invocation.words.has("--carry-over");
  if (!takes_all && !asks_first(invocation)) return {};
  for (const setup::Outcome& outcome : TRY(work(setup::Mode::show))) {
    if (takes_all || (!outcome.offers.empty() &&
                      agrees(invocation, fmt::format("{}: take over {}?", outcome.title,
                                                     fmt::join(outcome.offers, ", and "))))) {
      context.carried_over.insert(outcome.part);
    }
  }
  return {};
}

void advise_on_credential(const Invocation& invocation,
                          const credentials::CredentialSpec& credential) {
  if (credential.kind == credentials::Kind::none) {
    invocation.terminal.warn(
        fmt::format("hubward has no credential yet. {}", credentials::how_to_give_one));
  } else if (credential.kind != credentials::Kind::variable) {
    for (const std::string_view variable : token_variables) {
      if (token_in(invocation.environment, variable).empty()) continue;
      invocation.terminal.note(
          fmt::format("The agent's shell inherits {}. Unset it: hubward has {}.", variable,
                      credentials::describe(credential)));
    }
  }
}

Result<Exit> run(const Invocation& invocation) {
  const auto& [words, environment, redactor, terminal, interruption] = invocation;
  const config::Folders folders = TRY(config::Folders::locate(environment));
  const config::Settings settings =
      TRY(config::load_settings(folders, environment, words.settings));
  // It spans the person's answers.
  const Deadline deadline(std::chrono::hours(24), interruption);
  setup::Context context =
      TRY(setup::Context::gather({settings, folders, environment}, words.settings, deadline));
  const std::vector<const setup::Agent*> hosts = TRY(hosts_to_serve(invocation));
  const SetupContext work = [&](setup::Mode mode) {
    return setup::install(hosts, context, invocation.redactor, mode);
  };

  TRY(settle_offers(invocation, context, work));
  const Result<Exit> exit = rewire(invocation, work,
                                   "Restart the hosts. `hubward doctor` checks all this, `hubward "
                                   "console` shows what agents do, "
                                   "and `hubward uninstall` puts everything back.");
  if (!exit) return exit;
  if (!context.flags.empty()) {
    terminal.note(fmt::format(
        "Flags reach the MCP server alone. Settings in {} hold for the hook, gh and git too.",
        folders.settings_file().native()));
  }
  advise_on_credential(invocation, context.credential);
  return exit;
}

}  // namespace

Command command() {
  return {
      .name = "setup",
      .summary = "Wire hubward into the agent hosts and git",
      .options = rewiring_options({"--carry-over", Arity::nothing,
                                   "Take over the official server's entries and Buckler's rules"}),
      .run = run};
}

}  // namespace hubward::cli::set_up
