#include "frontends/mcp_server/local_server.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "frontends/mcp_server/clone_setup.hpp"

namespace hubward::server {
namespace {

std::string scopes_for_a_login(const config::Settings& settings, const Offer& offer) {
  return settings.oauth_scopes.empty() ? fmt::to_string(fmt::join(needed_scopes(offer.tools), " "))
                                       : fmt::to_string(fmt::join(settings.oauth_scopes, " "));
}

/// A file or a command can be mended while the server runs. Settings and variables cannot.
Result<> check_credentials(credentials::Keyring& keyring,
                           const config::Surroundings& surroundings) {
  for (const github::Access access : {github::Access::read, github::Access::write}) {
    if (TRY(keyring.choice_for(access)).kind != credentials::Kind::variable) continue;
    Result<github::Credential> credential = keyring.get(access, Deadline(Duration(0)));
    if (!credential)
      return fail(Fault::usage, credential.error().cause, credential.error().next_step);
  }
  if (!surroundings.settings.oauth_client_id.empty() && keyring.login() == nullptr) {
    surroundings.warn(
        "the OAuth settings have no effect, since GITHUB_PERSONAL_ACCESS_TOKEN is set.");
  }
  return {};
}

}  // namespace

Result<enforce::Rulebook> sound_rulebook(const config::Surroundings& surroundings) {
  enforce::Rulebook book = enforce::load_rulebook(surroundings.settings, surroundings.folders);
  if (!book.problems.empty()) return fail(book.problems.front());
  std::ranges::for_each(surroundings.settings.warnings, surroundings.warn);
  std::ranges::for_each(book.warnings, surroundings.warn);
  return book;
}

Result<std::unique_ptr<Hub>> Hub::assemble(const config::Surroundings& surroundings,
                                           StartedBy started_by) {
  const github::Host host = TRY(github::Host::parse(surroundings.settings.host));
  Offer offer = TRY(select_offer(surroundings.settings, surroundings.warn));
  auto connection = std::make_unique<credentials::GitHubSession>(
      surroundings, host, scopes_for_a_login(surroundings.settings, offer));
  TRY(check_credentials(connection->keyring, surroundings));
  config::Texts texts = TRY(config::Texts::load(surroundings.folders, surroundings.environment));
  auto shelf = TRY(shelf_for(surroundings, clone_cache(surroundings), connection->host,
                             connection->keyring, connection->network));
  enforce::Rulebook book = TRY(sound_rulebook(surroundings));
  return std::make_unique<Hub>(surroundings, std::move(connection), std::move(shelf),
                               std::move(offer), std::move(texts), std::move(book), started_by);
}

Hub::Hub(const config::Surroundings& surroundings,
         std::unique_ptr<credentials::GitHubSession> connection, std::unique_ptr<gate::Shelf> shelf,
         Offer offer, config::Texts texts, enforce::Rulebook book, StartedBy started_by)
    : settings_(surroundings.settings),
      redactor_(surroundings.redactor),
      warn_(surroundings.warn),
      texts_(std::move(texts)),
      menu_(std::move(offer), texts_, surroundings.environment),
      directory_(surroundings.folders.resolve(".")),
      connection_(std::move(connection)),
      store_(state::sqlite_store(surroundings.folders.state_file())),
      book_(std::move(book)),
      rules_(surroundings),
      enforcer_({*store_}, settings_, book_, redactor_, surroundings.folders.audit_file()),
      caller_(started_by == StartedBy::its_host
                  ? enforce::find_host()
                  : enforce::find_host_of_command(
                        std::bind_front(&enforce::Labels::knows, &enforcer_.labels()))),
      gate_(
          {settings_, surroundings.folders, surroundings.environment, redactor_, enforcer_, warn_}),
      workspace_(surroundings.environment, surroundings.folders, redactor_),
      shelf_(std::move(shelf)) {
  if (menu_.offer.tools.empty()) {
    warn_("no tools are on offer. Check --toolsets, --tools and --exclude-tools.");
  }
}

Seat Hub::seat() {
  return {.settings = settings_,
          .menu = menu_,
          .redactor = redactor_,
          .rules = rules_,
          .enforcer = enforcer_,
          .gate = gate_,
          .caller = caller_,
          .client = connection_->client,
          .scopes = &scopes_,
          .keyring = &connection_->keyring,
          .shelf = shelf_.get(),
          .workspace = &workspace_,
          .directory = directory_};
}

void Hub::warm_up() {
  const auto offers = [this](std::string_view toolset) {
    return std::ranges::count(menu_.offer.tools, toolset, &gate::Tool::toolset) > 0;
  };
  look_at_credential();
  if (offers("workspace")) workspace_.survey();
  // What fails before the login would stay failed after it.
  if (connection_->keyring.login() != nullptr) return;
  const bool wants_clone = shelf_->project() != nullptr && offers("checkout");
  const bool has_to_ask = wants_clone && enforcer_.reach().is_limited();
  if (wants_clone && !has_to_ask) shelf_->start();
  survey_ = std::jthread([this, has_to_ask](std::stop_token stop) {
    const Json no_arguments;
    const gate::Call call{.caller = caller_,
                          .client = connection_->client,
                          .directory = directory_,
                          .arguments = no_arguments,
                          .cancellation = std::move(stop)};
    if (has_to_ask && gate_.is_in_reach(shelf_->project()->name, call)) shelf_->start();
    gate_.survey_project(call);
  });
}

/// Only at what lies ready: the list of tools must not wait for a password manager.
void Hub::look_at_credential() {
  using credentials::Kind;
  credentials::Keyring& keyring = connection_->keyring;
  const credentials::Choice choice =
      keyring.choice_for(github::Access::read).value_or(credentials::Choice());
  const bool serves_writes = keyring.choice_for(github::Access::write) == choice;
  if (choice.kind == Kind::none && !shelf_->has_local_project()) {
    warn_(fmt::format("there is no GitHub token, so only public repositories can be read. {}",
                      credentials::how_to_give_one));
  }
  if (choice.kind == Kind::oauth && serves_writes && !settings_.oauth_scopes.empty()) {
    scopes_.assume(replace_all(fmt::to_string(fmt::join(settings_.oauth_scopes, ",")), " ", ","));
  }
  if (choice.kind != Kind::variable && choice.kind != Kind::file) return;
  const auto credential = keyring.get(github::Access::read, Deadline(Duration(0)));
  if (!credential) warn_(credential.error().text());
  if (credential && serves_writes && credential->token.reveal().starts_with("ghp_")) {
    scopes_.start_asking(connection_->client, warn_);
  }
}

}  // namespace hubward::server
