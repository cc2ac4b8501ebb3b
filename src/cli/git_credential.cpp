
#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "enforce/enforcer.hpp"
#include "protocols/git/credential_helpers.hpp"

namespace hubward::cli::git_credential {
namespace {

constexpr std::chrono::seconds answer_timeout{60};

/// Returns "" unless the key occurs exactly once.
std::string single_value(const git::CredentialQuery& query, std::string_view key) {
  return query.count(key) == 1 ? query.find(key)->second : "";
}

bool matches_host(const github::Host& host, const git::CredentialQuery& query) {
  const std::string name = single_value(query, "host");
  const auto url =
      github::Url::parse(fmt::format("{}://{}", single_value(query, "protocol"), name));
  return is_alnum_or(name, "-_.:[]") && url && url->origin() == host.web.origin();
}

/// git names the repository only under `credential.useHttpPath`.
Result<> check_repo_filter(const credentials::SourceContext& context,
                           const git::CredentialQuery& query) {
  const std::string path = single_value(query, "path");
  const Result<github::Repository> repository =
      context.host.parse_repository(fmt::format("{}/{}", context.host.web.origin(), path));
  if (!repository || enforce::repo_filter_of(context.settings).allows(repository->full_name()))
    return {};
  return fail(ErrorKind::refused,
              repository->full_name() + " is blocked by repos.allow or repos.deny",
              "Only the user can change those settings.");
}

Result<> check_no_storing_helper(const credentials::SourceContext& context,
                                 const Deadline& deadline) {
  const std::string origin = context.host.web.origin();
  const git::Runner runner(git::Profile::user_environment, absolute_directory(""),
                           credentials::child_environment(context));
  const git::Strings others =
      TRY(git::credential_helpers_for(origin, runner, deadline)).storing_programs;
  if (others.empty()) return {};
  return fail(ErrorKind::refused,
              fmt::format("git would have its helper \"{}\" store the token, so it gets none",
                          others.front()),
              fmt::format("Have the user run `hubward setup`, or put an empty credential.{}.helper "
                          "before hubward's.",
                          origin));
}

Result<Exit> run(App& app) {
  const git::CredentialQuery query =
      git::parse_credential_query(TRY(read_all(STDIN_FILENO, 64_KiB, "git's question")));
  // There is nothing to store or erase, and a helper is to ignore what it does not know.
  if (app.args.value("OPERATION") != "get") return Exit::done;

  credentials::GitHubSession& github = *TRY(app.github());
  const credentials::SourceContext& context = github.context;
  if (!matches_host(context.host, query)) return Exit::done;
  TRY(check_repo_filter(context, query));
  const Deadline deadline(answer_timeout, app.interruption);
  const auto access = git::is_called_from_push() ? github::Access::write : github::Access::read;
  if (TRY(github.credential_provider.spec_for(access)).kind == credentials::Kind::none) {
    app.terminal.note(fmt::format("there is no token for git. {}", credentials::credential_help));
    return Exit::done;
  }
  TRY(check_no_storing_helper(context, deadline));
  const Secret token = TRY(github.credential_provider.get(access, deadline)).token;
  TRY(write_all(STDOUT_FILENO,
                fmt::format("username=x-access-token\npassword={}\n", token.reveal()), "git"));
  return Exit::done;
}

}  // namespace

Command command() {
  return {.name = "git-credential",
          .summary = "Give git the token for the configured host, as its credential helper",
          .example =
              "git config --global credential.helper "
              "'!hubward git-credential'",
          .settings = "github.host",
          .options = {{"OPERATION", Arity::operand, "get; store and erase do nothing"}},
          .run = run};
}

}  // namespace hubward::cli::git_credential
