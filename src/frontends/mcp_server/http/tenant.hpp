// All that the server holds for one caller.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "frontends/mcp_server/http/keys.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/streamable.hpp"

namespace hubward::team {

/// What only a broker has: one credential, and what has been learnt and cloned with it.
struct BrokerState {
  std::unique_ptr<credentials::GitHubSession> connection;
  std::unique_ptr<api::CloneRegistry> clones;
  std::unique_ptr<store::Store> repo_info;
};

/// What all callers share.
struct SharedState {
  config::Runtime runtime;
  github::Host host;
  github::Network network;
  std::unique_ptr<github::Http> http;
  std::shared_ptr<github::EtagCache> cache;
  std::unique_ptr<store::Store> store;
  enforce::RuleSet book;
  std::unique_ptr<server::LiveRules> rules;
  std::optional<BrokerState> broker_state;
};

/// Lets `per_minute` requests pass at once, and from then on one for each share of a minute.
class RateLimiter {
 public:
  explicit RateLimiter(std::int64_t per_minute)
      : share_(SteadyClock::duration(std::chrono::minutes(1)) / per_minute) {}

  /// Nothing if the request may pass; otherwise how long to wait.
  std::optional<std::chrono::seconds> take(SteadyClock::time_point now);

 private:
  SteadyClock::duration share_;
  std::mutex mutex_;
  SteadyClock::time_point full_again_;
};

class Tenant {
 public:
  /// One who brings a GitHub token, which serves nobody else.
  Tenant(SharedState& shared_state, const Secret& token);
  /// One of a broker's agents.
  Tenant(SharedState& shared_state, BrokerState& broker_state, const Key& key);
  Tenant(const Tenant&) = delete;
  Tenant& operator=(const Tenant&) = delete;
  ~Tenant();

  [[nodiscard]] server::CallerSession caller_session(const config::Settings& settings,
                                                     const server::Capabilities& capabilities);
  /// If an OAuth token lacks what the tool needs: the scopes that it should have. Otherwise "".
  [[nodiscard]] std::string scopes_to_ask_for(const api::Tool& tool) const;

  mcp::HttpTransport conversations;
  RateLimiter allowance;
  std::atomic<std::size_t> open_requests = 0;

 private:
  struct Own;

  SharedState& shared_state_;
  enforce::Caller caller_;
  /// Null for a broker's agent.
  std::unique_ptr<Own> own_;
  BrokerState* broker_state_ = nullptr;
  Redactor& redactor_;
  enforce::Enforcer enforcer_;
};

}  // namespace hubward::team
