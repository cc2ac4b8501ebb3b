// The hook has no network, and starts this command when a write depends on who can see a
// repository.
#include "cli/look_up.hpp"

#include "base/parallel.hpp"
#include "cli/with_credentials.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"

namespace hubward::cli {

Result<> learn_visibility(const std::vector<std::string>& repositories,
                          const credentials::Dependencies& means,
                          credentials::CredentialProvider& credential_provider,
                          const Deadline& deadline) {
  const auto store = store::sqlite_store(means.folders.state_file());
  const enforce::RuleSet no_rules;
  const enforce::Enforcer enforcer({*store}, means.settings, no_rules, means.redactor,
                                   means.folders.audit_file());
  github::Client client(means.http, means.host, credential_provider);
  const Notify silence = ignore_progress;
  api::RepoInfoFetcher repo_fetcher(
      enforcer, github::Api(client, deadline, silence, github::Access::read), Duration(0));
  for_each_in_parallel(repositories,
                       [&](const std::string& name) { std::ignore = repo_fetcher.find(name); });
  for (const std::string& name : repositories) TRY(repo_fetcher.find(name));
  return {};
}

namespace look_up {
namespace {

constexpr std::chrono::seconds time_to_ask{30};

Result<Exit> run(const Invocation& invocation) {
  const std::vector<std::string> repositories = invocation.words.all("REPOSITORY");
  if (repositories.empty() || !std::ranges::all_of(repositories, enforce::is_repository_name)) {
    return fail(ErrorKind::usage, "look-up takes repositories of the form OWNER/NAME");
  }
  return with_credentials(
      invocation,
      [&](const credentials::Dependencies& means, auto& credential_provider) -> Result<Exit> {
        TRY(learn_visibility(repositories, means, credential_provider,
                             Deadline(time_to_ask, invocation.interruption)));
        return Exit::done;
      });
}

}  // namespace

Command command() {
  return {.name = "look-up",
          .summary = "Ask GitHub who can see repositories, and remember that for the hook",
          .options = {{"REPOSITORY", Arity::operands, "OWNER/NAME"}},
          .run = run};
}

}  // namespace look_up
}  // namespace hubward::cli
