#include "frontends/mcp_server/http/tenant.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "frontends/mcp_server/clone_setup.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_facts_of_a_caller = 1000;

/// The name is for people, and short enough for two tokens to share.
enforce::Caller caller_with(const Secret& token) {
  const std::string hash = sha256_hex(token.reveal());
  return enforce::Caller::remote(hash, "token-" + hash.substr(0, 8));
}

std::vector<Secret> secrets_beside(const Secret& token, const Environment& environment) {
  std::vector<Secret> secrets = github::secrets_in(environment);
  secrets.push_back(token);
  return secrets;
}

}  // namespace

std::optional<std::chrono::seconds> Allowance::take(SteadyClock::time_point now) {
  const std::scoped_lock lock(mutex_);
  const SteadyClock::time_point full_again = std::max(full_again_, now) + share_;
  const SteadyClock::duration excess = full_again - now - std::chrono::minutes(1);
  if (excess.count() > 0) return std::chrono::ceil<std::chrono::seconds>(excess);
  full_again_ = full_again;
  return std::nullopt;
}

struct Tenant::Own {
  Own(Commons& commons, const Secret& token, const enforce::Caller& caller)
      : is_classic(token.reveal().starts_with("ghp_")),
        is_oauth(token.reveal().starts_with("gho_")),
        redactor(secrets_beside(token, commons.surroundings.environment)),
        credential({token, "in the header Authorization", "Give the MCP client another one."}),
        client(*commons.http, commons.host, credential, commons.cache, caller.id) {
    if (is_classic || is_oauth) scopes.ask_when_needed(client);
    const config::Surroundings& shared = commons.surroundings;
    // The server's start has shown that the settings are sound.
    shelf = server::shelf_for(shared, server::clone_cache(shared).for_one_caller(), commons.host,
                              credential, commons.network)
                .value_or(nullptr);
  }

  bool is_classic;
  bool is_oauth;
  Redactor redactor;
  github::FixedCredential credential;
  github::Client client;
  server::TokenScopes scopes;
  std::unique_ptr<state::Store> atlas = state::memory_store(most_facts_of_a_caller);
  std::unique_ptr<gate::Shelf> shelf;
};

Tenant::Tenant(Commons& commons, const Secret& token)
    : allowance(commons.surroundings.settings.requests_per_minute),
      commons_(commons),
      caller_(caller_with(token)),
      own_(std::make_unique<Own>(commons, token, caller_)),
      redactor_(own_->redactor),
      enforcer_({*commons.store}, commons.surroundings.settings, commons.book, redactor_,
                commons.surroundings.folders.audit_file(),
                {.caller = caller_, .atlas = own_->atlas.get()}) {}

/// Labels go by the key's name, so a new key for the same agent washes nothing.
Tenant::Tenant(Commons& commons, Brokerage& brokerage, const Key& key)
    : allowance(commons.surroundings.settings.requests_per_minute),
      commons_(commons),
      caller_(enforce::Caller::remote("key-" + key.name, "key-" + key.name)),
      brokerage_(&brokerage),
      redactor_(commons.surroundings.redactor),
      enforcer_(
          {*commons.store}, commons.surroundings.settings, commons.book, redactor_,
          commons.surroundings.folders.audit_file(),
          {.caller = caller_, .repositories = key.repositories, .atlas = brokerage.atlas.get()}) {}

Tenant::~Tenant() = default;

gate::Fixtures Tenant::fixtures(const config::Settings& settings) const {
  const config::Surroundings& shared = commons_.surroundings;
  return {settings,  shared.folders, shared.environment, redactor_,
          enforcer_, shared.warn,    own_ == nullptr};
}

server::Seat Tenant::seat(const config::Settings& settings, const server::Menu& menu,
                          const gate::Gate& gate) {
  return {.settings = settings,
          .menu = menu,
          .redactor = redactor_,
          .rules = *commons_.rules,
          .enforcer = enforcer_,
          .gate = gate,
          .caller = caller_,
          .client = own_ ? own_->client : brokerage_->connection->client,
          .scopes = own_ && own_->is_classic ? &own_->scopes : nullptr,
          .keyring = own_ ? nullptr : &brokerage_->connection->keyring,
          .shelf = (own_ ? own_->shelf : brokerage_->shelf).get(),
          // Whoever holds a key could fill in a form themselves.
          .has_a_person = own_ != nullptr};
}

std::string Tenant::scopes_to_ask_for(const gate::Tool& tool) const {
  if (!own_ || !own_->is_oauth || own_->scopes.allow(tool)) return {};
  const std::string granted = own_->scopes.granted().value_or("");
  std::vector<std::string_view> scopes = server::needed_scopes({&tool, 1});
  for (const std::string_view scope : split(granted, ',')) {
    if (is_made_of(trim(scope), ":_") && std::ranges::count(scopes, trim(scope)) == 0)
      scopes.push_back(trim(scope));
  }
  return fmt::to_string(fmt::join(scopes, " "));
}

}  // namespace hubward::team
