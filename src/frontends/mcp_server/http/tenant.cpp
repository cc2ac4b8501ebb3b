#include "frontends/mcp_server/http/tenant.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "frontends/mcp_server/clone_setup.hpp"

namespace hubward::team {
namespace {

constexpr std::size_t most_facts_of_a_caller = 1000;

/// The name is only for display: it is so short that two tokens may share it.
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

std::optional<std::chrono::seconds> RateLimiter::take(SteadyClock::time_point now) {
  const std::scoped_lock lock(mutex_);
  const SteadyClock::time_point full_again = std::max(full_again_, now) + share_;
  const SteadyClock::duration excess = full_again - now - std::chrono::minutes(1);
  if (excess.count() > 0) return std::chrono::ceil<std::chrono::seconds>(excess);
  full_again_ = full_again;
  return std::nullopt;
}

struct Tenant::Own {
  Own(SharedState& shared_state, const Secret& token, const enforce::Caller& caller)
      : is_classic(token.reveal().starts_with("ghp_")),
        is_oauth(token.reveal().starts_with("gho_")),
        redactor(secrets_beside(token, shared_state.runtime.environment)),
        credential({token, "in the header Authorization", "Give the MCP client another one."}),
        client(*shared_state.http, shared_state.host, credential, shared_state.cache, caller.id) {
    if (is_classic || is_oauth) scopes.ask_when_needed(client);
    const config::Runtime& shared = shared_state.runtime;
    // The settings were validated when the server started.
    clones = server::clone_registry_for(shared, server::clone_cache(shared).for_one_caller(),
                                        shared_state.host, credential, shared_state.network)
                 .value_or(nullptr);
  }

  bool is_classic;
  bool is_oauth;
  Redactor redactor;
  github::FixedCredential credential;
  github::Client client;
  server::TokenScopes scopes;
  std::unique_ptr<store::Store> repo_info = store::memory_store(most_facts_of_a_caller);
  std::unique_ptr<api::CloneRegistry> clones;
};

Tenant::Tenant(SharedState& shared_state, const Secret& token)
    : allowance(shared_state.runtime.settings.requests_per_minute),
      shared_state_(shared_state),
      caller_(caller_with(token)),
      own_(std::make_unique<Own>(shared_state, token, caller_)),
      redactor_(own_->redactor),
      enforcer_({*shared_state.store}, shared_state.runtime.settings, shared_state.book, redactor_,
                shared_state.runtime.folders.audit_file(),
                {.caller = caller_, .repo_info = own_->repo_info.get()}) {}

/// Labels are stored under the key's name, so a new key for the same agent does not clear them.
Tenant::Tenant(SharedState& shared_state, BrokerState& broker_state, const Key& key)
    : allowance(shared_state.runtime.settings.requests_per_minute),
      shared_state_(shared_state),
      caller_(enforce::Caller::remote("key-" + key.name, "key-" + key.name)),
      broker_state_(&broker_state),
      redactor_(shared_state.runtime.redactor),
      enforcer_({*shared_state.store}, shared_state.runtime.settings, shared_state.book, redactor_,
                shared_state.runtime.folders.audit_file(),
                {.caller = caller_,
                 .repositories = key.repositories,
                 .repo_info = broker_state.repo_info.get()}) {}

Tenant::~Tenant() = default;

server::CallerSession Tenant::caller_session(const config::Settings& settings,
                                             const server::Capabilities& capabilities) {
  return {.runtime = shared_state_.runtime.with(settings).with(redactor_),
          .capabilities = capabilities,
          .rules = *shared_state_.rules,
          .enforcer = enforcer_,
          .caller = caller_,
          .client = own_ ? own_->client : broker_state_->connection->client,
          .scopes = own_ && own_->is_classic ? &own_->scopes : nullptr,
          .credential_provider = own_ ? nullptr : &broker_state_->connection->credential_provider,
          .clones = (own_ ? own_->clones : broker_state_->clones).get(),
          // Whoever holds a key could fill in a form themselves.
          .has_a_person = own_ != nullptr,
          .keeps_journal = own_ == nullptr};
}

std::string Tenant::scopes_to_ask_for(const api::Tool& tool) const {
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
