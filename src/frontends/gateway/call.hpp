// A call is one request's way through the gateway. It passes the request's actions to the enforcer,
// waits for an approval, sends the request on, and records how it ended.
#pragma once

#include "frontends/gateway/client.hpp"
#include "frontends/gateway/incoming.hpp"
#include "frontends/gateway/state.hpp"
#include "tools/pipeline/repo_info_fetcher.hpp"
#include "undo/github/write_recorder.hpp"

namespace hubward::gateway {

/// A proposal describes a request to the enforcer and, if a rule asks, to the user.
struct Proposal {
  policy::Actions actions;
  /// The name completes "wants to run …", and the summary is for the log.
  std::string name;
  std::string summary;
  /// This function returns what tells the request from others with the same summary and actions.
  std::function<std::string()> identity = [] { return std::string(); };
  std::function<std::string()> details = [] { return std::string(); };
  bool can_be_undone = false;
  /// This callback tells a waiting client why. Later calls pass "", to keep its connection alive.
  Notify while_waiting;
};

class Call {
 public:
  Call(State& state, const Client& client, Incoming& incoming,
       std::shared_ptr<const enforce::Rules> current);

  /// Returns a proposal that is named for the request's method and path.
  [[nodiscard]] Proposal propose(policy::Actions actions) const;
  /// Fails unless the request may be sent. The error is the refusal for the client.
  Result<> authorize(Proposal proposal);
  /// Returns what the rules say, without asking or logging. An error counts as a denial.
  [[nodiscard]] policy::Decision decision_on(policy::Actions actions) const;

  /// Returns the client's request with those headers that `Incoming::forwarded_headers` keeps.
  [[nodiscard]] Outgoing outgoing(AuthScheme scheme, std::string_view more_headers = {}) const;
  Result<Upstream::Reply> send(const Outgoing& request);
  /// Streams a reply to the client.
  Result<> relay(Upstream::Reply reply);

  /// Logs the outcome and stores what `recorder` has. A write has to end before its client is
  /// answered, so that the client can undo it at once. Only the first call counts.
  void end(const Result<>& outcome);
  /// Returns how the request ended, as the metrics name it.
  [[nodiscard]] std::string_view outcome_label() const { return outcome_label_; }

  [[nodiscard]] const enforce::Caller& caller() const { return client_.caller; }
  [[nodiscard]] store::Time cache_expiry() const;

  State& state;
  Incoming& incoming;
  /// The rules and settings stay the same for the whole call.
  std::shared_ptr<const enforce::Rules> rules;
  enforce::Enforcer enforcer;
  Deadline deadline;
  /// This client only reads, and its reads are not the caller's.
  github::Api api;
  api::RepoInfoFetcher repo_fetcher;
  undo::WriteRecorder recorder;
  /// A merge is approved only for this head, unless it is "".
  std::string pinned_head;
  /// `end` logs the title and the link of this outcome.
  enforce::Outcome summary;

 private:
  Result<> look_up_targets(policy::Actions& actions);
  [[nodiscard]] enforce::Request request_for(policy::Actions actions) const;
  void add_sender(enforce::Request& request) const;
  Result<> wait_for_answer(const enforce::ApprovalRequest& request, const Deadline& patience,
                           const Notify& while_waiting) const;
  [[nodiscard]] Failure refusal_for(const enforce::Authorization& authorization) const;
  void store_for_undo(const std::string& id, bool is_uncertain) const;

  const Client& client_;
  /// The receipt is that of an allowed request that has not ended.
  std::optional<enforce::Receipt> receipt_;
  /// The first write's target, and the proposal's summary, describe the journal's entry.
  std::string location_;
  std::string summary_;
  bool writes_ = false;
  std::string_view outcome_label_ = "refused";
};

/// Returns the head of GitHub's reply without what concerns only its connection to the gateway.
http::Response head_for_client(http::Response head);

/// Converts a status to an outcome. A server's error leaves the outcome of a write unknown.
Result<> outcome_of(const http::Response& head);

}  // namespace hubward::gateway
