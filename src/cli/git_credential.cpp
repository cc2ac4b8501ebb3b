#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "enforce/enforcer.hpp"
#include "protocols/git/credential_helpers.hpp"

namespace hubward::cli::git_credential {
namespace {

constexpr std::chrono::seconds time_to_answer{60};

/// Returns "" unless the key occurs exactly once.
std::string value_in(const git::CredentialQuery& query, std::string_view key) {
  return query.count(key) == 1 ? query.find(key)->second : "";
}

bool is_for(const github::Host& host, const git::CredentialQuery& query) {
  const std::string name = value_in(query, "host");
  const auto url = github::Url::parse(fmt::format("{}://{}", value_in(query, "protocol"), name));
  return is_made_of(name, "-_.:[]") && url && url->origin() == host.web.origin();
}

/// git names the repository only under `credential.useHttpPath`.
Result<> check_reach(const credentials::SourceContext& context, const git::CredentialQuery& query) {
  const std::string path = value_in(query, "path");
  const Result<github::Repository> repository =
      context.host.parse_repository(fmt::format("{}/{}", context.host.web.origin(), path));
  if (!repository || enforce::reach_in(context.settings).covers(repository->full_name())) return {};
  return fail(ErrorKind::refused,
              repository->full_name() + " is blocked by repos.allow or repos.deny",
              "Only the user can change those settings.");
}

Result<> check_that_none_stores(const credentials::SourceContext& context,
                                const Deadline& deadline) {
  const std::string origin = context.host.web.origin();
  const git::Runner runner(git::Profile::user_environment, directory_or_here(""),
                           credentials::for_users_program(context));
  const git::Words others = TRY(git::credential_helpers_for(origin, runner, deadline)).storing;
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
  if (app.args.one("OPERATION") != "get") return Exit::done;

  credentials::GitHubSession& github = *TRY(app.github());
  const credentials::SourceContext& context = github.context;
  if (!is_for(context.host, query)) return Exit::done;
  TRY(check_reach(context, query));
  const Deadline deadline(time_to_answer, app.interruption);
  const auto access = git::is_asked_by_a_push() ? github::Access::write : github::Access::read;
  if (TRY(github.credential_provider.choice_for(access)).kind == credentials::Kind::none) {
    app.terminal.note(fmt::format("there is no token for git. {}", credentials::how_to_give_one));
    return Exit::done;
  }
  TRY(check_that_none_stores(context, deadline));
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
