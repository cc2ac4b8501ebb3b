// The hook has no network, and starts this command when a write depends on who can see a
// repository.
#include "cli/look_up.hpp"

#include <unistd.h>

#include "base/parallel.hpp"
#include "cli/command.hpp"
#include "tools/pipeline/action_inspector.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::cli {

Result<> fetch_visibility(App& app, const std::vector<std::string>& repositories,
                          const Deadline& deadline) {
  const config::Runtime& runtime = *TRY(app.runtime());
  const enforce::RuleSet no_rules;
  const enforce::Enforcer enforcer({*TRY(app.local_store())}, runtime.settings, no_rules,
                                   runtime.redactor, runtime.folders.audit_file());
  github::Client& client = TRY(app.github())->client;
  const Notify no_progress = ignore_progress;
  api::RepoInfoFetcher repo_fetcher(
      enforcer, github::Api(client, deadline, no_progress, github::Access::read), Duration(0));
  for_each_in_parallel(repositories,
                       [&](const std::string& name) { std::ignore = repo_fetcher.find(name); });
  for (const std::string& name : repositories) TRY(repo_fetcher.find(name));
  return {};
}

enforce::Inspection inspect_on_github(App& app, const policy::Action& action, bool wants_details) {
  const Result<credentials::GitHubSession*> session = app.github();
  if (!session) return {};
  const Deadline deadline(std::chrono::seconds(10), app.interruption);
  const Notify no_progress = ignore_progress;
  return api::inspect_action(
      github::Api((*session)->client, deadline, no_progress, github::Access::read), action,
      wants_details);
}

namespace look_up {
namespace {

constexpr std::chrono::seconds fetch_timeout{30};

Result<Exit> inspect(App& app) {
  const policy::Action action =
      enforce::question_from(TRY(parse_json(TRY(read_all(STDIN_FILENO, 64_KiB, "stdin")))));
  if (!enforce::is_repository_name(action.repository))
    return fail(ErrorKind::usage, "the action names no repository");
  Json found = stored_form(inspect_on_github(app, action, true));
  for_each_string(found, [&](std::string& text) { app.redactor.redact(text); });
  app.terminal.print(to_text(found));
  return Exit::done;
}

Result<Exit> run(App& app) {
  if (app.args.has("--action")) return inspect(app);
  const std::vector<std::string> repositories = app.args.values("REPOSITORY");
  if (repositories.empty() || !std::ranges::all_of(repositories, enforce::is_repository_name)) {
    return fail(ErrorKind::usage, "look-up takes repositories of the form OWNER/NAME");
  }
  TRY(fetch_visibility(app, repositories, Deadline(fetch_timeout, app.interruption)));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "look-up",
          .summary = "Ask GitHub who can see repositories, and cache that for the hook",
          .example = "hubward look-up cli/cli",
          .settings = "github.host",
          .options = {{"REPOSITORY", Arity::operands, "OWNER/NAME"},
                      {"--action", Arity::none,
                       "Instead, print what GitHub says about the action on stdin"}},
          .run = run};
}

}  // namespace look_up
}  // namespace hubward::cli
