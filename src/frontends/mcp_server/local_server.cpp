#include "frontends/mcp_server/local_server.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/mcp_server/clone_setup.hpp"
#include "tools/pipeline/request_checker.hpp"
#include "tools/pipeline/source_collector.hpp"

namespace hubward::server {
namespace {

std::string scopes_for_a_login(const config::Settings& settings, const EnabledTools& offer) {
  return settings.oauth_scopes.empty() ? fmt::to_string(fmt::join(needed_scopes(offer.tools), " "))
                                       : fmt::to_string(fmt::join(settings.oauth_scopes, " "));
}

/// A token file or command can be fixed while the server runs. Settings and variables cannot.
Result<> check_credentials(credentials::CredentialProvider& credential_provider,
                           const config::Runtime& runtime) {
  for (const github::Access access : {github::Access::read, github::Access::write}) {
    if (TRY(credential_provider.choice_for(access)).kind != credentials::Kind::variable) continue;
    Result<github::Credential> credential = credential_provider.get(access, Deadline(Duration(0)));
    if (!credential)
      return fail(ErrorKind::usage, credential.error().cause, credential.error().next_step);
  }
  if (!runtime.settings.oauth_client_id.empty() && credential_provider.login() == nullptr) {
    runtime.warn("the OAuth settings have no effect, since GITHUB_PERSONAL_ACCESS_TOKEN is set.");
  }
  return {};
}

}  // namespace

Result<enforce::RuleSet> load_rules_strict(const config::Runtime& runtime) {
  enforce::RuleSet book = enforce::load_rules(runtime.settings, runtime.folders);
  if (!book.problems.empty()) return fail(book.problems.front());
  std::ranges::for_each(runtime.settings.warnings, runtime.warn);
  std::ranges::for_each(book.warnings, runtime.warn);
  return book;
}

Result<std::unique_ptr<LocalServer>> LocalServer::assemble(const config::Runtime& runtime,
                                                           StartedBy started_by) {
  const github::Host host = TRY(github::Host::parse(runtime.settings.host));
  EnabledTools offer = TRY(select_tools(runtime.settings, runtime.warn));
  auto connection = std::make_unique<credentials::GitHubSession>(
      runtime, host, scopes_for_a_login(runtime.settings, offer));
  TRY(check_credentials(connection->credential_provider, runtime));
  config::Translations texts =
      TRY(config::Translations::load(runtime.folders, runtime.environment));
  auto clones = TRY(clone_registry_for(runtime, clone_cache(runtime), connection->host,
                                       connection->credential_provider, connection->network));
  enforce::RuleSet book = TRY(load_rules_strict(runtime));
  return std::make_unique<LocalServer>(runtime, std::move(connection), std::move(clones),
                                       std::move(offer), std::move(texts), std::move(book),
                                       started_by);
}

LocalServer::LocalServer(const config::Runtime& runtime,
                         std::unique_ptr<credentials::GitHubSession> connection,
                         std::unique_ptr<api::CloneRegistry> clones, EnabledTools offer,
                         config::Translations texts, enforce::RuleSet book, StartedBy started_by)
    : runtime_(runtime),
      texts_(std::move(texts)),
      capabilities_(std::move(offer), texts_, runtime.environment),
      directory_(runtime.folders.resolve(".")),
      connection_(std::move(connection)),
      store_(store::sqlite_store(runtime.folders.state_file())),
      book_(std::move(book)),
      rules_(runtime),
      enforcer_({*store_}, runtime_.settings, book_, runtime_.redactor,
                runtime.folders.audit_file()),
      caller_(started_by == StartedBy::its_host
                  ? enforce::find_host()
                  : enforce::find_host_of_command(
                        std::bind_front(&enforce::Labels::knows, &enforcer_.labels()))),
      workspace_(runtime.environment, runtime.folders, runtime_.redactor),
      clones_(std::move(clones)) {
  if (capabilities_.offer.tools.empty()) {
    runtime_.warn("no tools are enabled. Check --toolsets, --tools and --exclude-tools.");
  }
}

CallerSession LocalServer::caller_session() {
  return {.runtime = runtime_,
          .capabilities = capabilities_,
          .rules = rules_,
          .enforcer = enforcer_,
          .caller = caller_,
          .client = connection_->client,
          .scopes = &scopes_,
          .credential_provider = &connection_->credential_provider,
          .clones = clones_.get(),
          .workspace = &workspace_,
          .directory = directory_};
}

void LocalServer::warm_up() {
  const auto offers = [this](std::string_view toolset) {
    return std::ranges::count(capabilities_.offer.tools, toolset, &api::Tool::toolset) > 0;
  };
  look_at_credential();
  if (offers("workspace")) workspace_.survey();
  // What fails before the login would stay failed after it.
  if (connection_->credential_provider.login() != nullptr) return;
  const bool wants_clone = clones_->project() != nullptr && offers("checkout");
  const bool has_to_ask = wants_clone && enforcer_.reach().is_limited();
  if (wants_clone && !has_to_ask) clones_->start();
  survey_ = std::jthread([this, has_to_ask](std::stop_token stop) {
    const Deadline deadline(std::chrono::seconds(30), std::move(stop));
    const Notify silence = ignore_progress;
    api::RepoInfoFetcher repo_fetcher(
        enforcer_, github::Api(connection_->client, deadline, silence, github::Access::read),
        runtime_.settings.access_cache_ttl);
    // A rename may have taken the repository off the allow-list.
    if (has_to_ask && api::RequestChecker(enforcer_.reach(), repo_fetcher)
                          .check_reach(clones_->project()->name)) {
      clones_->start();
    }
    label_checkout(repo_fetcher);
  });
}

/// Learning who can see the agent's checkout spares the hook a look-up.
void LocalServer::label_checkout(const api::RepoInfoFetcher& repo_fetcher) const {
  for (const policy::Action& action : api::work_in(directory_, enforcer_.repo_info().host())) {
    const policy::Audience audience =
        enforcer_.repo_info().audience_of(action.repository, repo_fetcher.look_up());
    // Each write looks at the checkout again, and then counts what is not known as private.
    if (!audience.is_private() || audience.visibility == policy::Visibility::unknown) continue;
    std::ignore = enforcer_.labels().add(caller_, {audience, action.paths.front()});
  }
}

/// Reads only tokens that are at hand, since the tool list must not wait for a password manager.
void LocalServer::look_at_credential() {
  using credentials::Kind;
  credentials::CredentialProvider& credential_provider = connection_->credential_provider;
  const credentials::CredentialSpec choice =
      credential_provider.choice_for(github::Access::read).value_or(credentials::CredentialSpec());
  const bool serves_writes = credential_provider.choice_for(github::Access::write) == choice;
  if (choice.kind == Kind::none && !clones_->has_local_project()) {
    runtime_.warn(
        fmt::format("there is no GitHub token, so only public repositories can be read. {}",
                    credentials::how_to_give_one));
  }
  if (choice.kind == Kind::oauth && serves_writes && !runtime_.settings.oauth_scopes.empty()) {
    scopes_.assume(
        replace_all(fmt::to_string(fmt::join(runtime_.settings.oauth_scopes, ",")), " ", ","));
  }
  if (choice.kind != Kind::variable && choice.kind != Kind::file) return;
  const auto credential = credential_provider.get(github::Access::read, Deadline(Duration(0)));
  if (!credential) runtime_.warn(credential.error().text());
  if (credential && serves_writes && credential->token.reveal().starts_with("ghp_")) {
    scopes_.start_asking(connection_->client, runtime_.warn);
  }
}

}  // namespace hubward::server
