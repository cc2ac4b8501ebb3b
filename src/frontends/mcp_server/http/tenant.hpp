// A tenant is all the state that the server keeps for one caller.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "frontends/mcp_server/local_server.hpp"
#include "frontends/service/keys.hpp"
#include "frontends/service/limits.hpp"
#include "protocols/mcp/streamable.hpp"

namespace hubward::mcp_http {

/// A broker has one credential, and shares the clones and metadata that it fetched with it.
struct BrokerState {
  std::unique_ptr<credentials::GitHubSession> session;
  std::unique_ptr<api::CloneRegistry> clones;
  std::unique_ptr<store::Store> repo_info;
};

struct SharedState {
  config::Runtime runtime;
  github::Host host;
  github::Network network;
  std::unique_ptr<github::Http> http;
  std::shared_ptr<github::EtagCache> cache;
  std::unique_ptr<store::Store> store;
  enforce::RuleSet rule_set;
  std::unique_ptr<enforce::LiveRules> rules;
  std::optional<BrokerState> broker;
};

class Tenant {
 public:
  /// Creates a caller that brings its own GitHub token, which serves nobody else.
  Tenant(SharedState& shared, const Secret& token);
  /// Creates one of a broker's agents.
  Tenant(SharedState& shared, BrokerState& broker, const service::Key& key);
  Tenant(const Tenant&) = delete;
  Tenant& operator=(const Tenant&) = delete;
  ~Tenant();

  [[nodiscard]] mcp_server::CallerSession caller_session(
      const config::Settings& settings, const mcp_server::Capabilities& capabilities);
  /// Returns the scopes that an OAuth token should have if it lacks one for the tool, or else "".
  [[nodiscard]] std::string scopes_to_request(const api::Tool& tool) const;

  mcp::HttpTransport transport;
  service::RateLimiter rate_limiter;
  std::atomic<std::size_t> open_requests = 0;

 private:
  struct TokenState;

  SharedState& shared_;
  enforce::Caller caller_;
  /// The token's state is null for a broker's agent.
  std::unique_ptr<TokenState> token_state_;
  BrokerState* broker_ = nullptr;
  Redactor& redactor_;
  enforce::Enforcer enforcer_;
};

}  // namespace hubward::mcp_http
