// A tenant is all the state that the server keeps for one caller.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "frontends/mcp_server/http/keys.hpp"
#include "frontends/mcp_server/local_server.hpp"
#include "protocols/mcp/streamable.hpp"

namespace hubward::team {

/// A broker has one credential, and shares the clones and metadata that it fetched with it.
struct BrokerState {
  std::unique_ptr<credentials::GitHubSession> connection;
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
  enforce::RuleSet book;
  std::unique_ptr<server::LiveRules> rules;
  std::optional<BrokerState> broker_state;
};

/// The limiter allows a burst of `per_minute` requests, and then that rate, evenly spaced.
class RateLimiter {
 public:
  explicit RateLimiter(std::int64_t per_minute)
      : share_(SteadyClock::duration(std::chrono::minutes(1)) / per_minute) {}

  /// Returns nullopt if the request may pass, or else how long to wait.
  std::optional<std::chrono::seconds> take(SteadyClock::time_point now);

 private:
  SteadyClock::duration share_;
  std::mutex mutex_;
  SteadyClock::time_point full_again_;
};

class Tenant {
 public:
  /// Creates a caller that brings its own GitHub token, which serves nobody else.
  Tenant(SharedState& shared_state, const Secret& token);
  /// Creates one of a broker's agents.
  Tenant(SharedState& shared_state, BrokerState& broker_state, const Key& key);
  Tenant(const Tenant&) = delete;
  Tenant& operator=(const Tenant&) = delete;
  ~Tenant();

  [[nodiscard]] server::CallerSession caller_session(const config::Settings& settings,
                                                     const server::Capabilities& capabilities);
  /// Returns the scopes that an OAuth token should have if it lacks one for the tool, or else "".
  [[nodiscard]] std::string scopes_to_ask_for(const api::Tool& tool) const;

  mcp::HttpTransport conversations;
  RateLimiter allowance;
  std::atomic<std::size_t> open_requests = 0;

 private:
  struct Own;

  SharedState& shared_state_;
  enforce::Caller caller_;
  /// The token's state is null for a broker's agent.
  std::unique_ptr<Own> own_;
  BrokerState* broker_state_ = nullptr;
  Redactor& redactor_;
  enforce::Enforcer enforcer_;
};

}  // namespace hubward::team
