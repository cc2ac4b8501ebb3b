// An OAuth login keeps its tokens only in memory, so each process logs in for itself.
#pragma once

#include <atomic>
#include <optional>
#include <thread>

#include "credentials/login_flows.hpp"

namespace hubward::credentials {

class Login final : public Source {
 public:
  /// `scopes` are separated by spaces.
  Login(const SourceContext& context, std::string scopes)
      : context_(context), scopes_(std::move(scopes)) {}

  /// Never starts a login, so that no background work opens a browser. The error says what the user
  /// has to do.
  Result<Credential> get(Access access, const Deadline& deadline) override;
  void forget(const Credential& refused) override;

  /// Starts a login if one is needed. Returns nothing if none is then in progress; `get` says why.
  std::optional<LoginPrompt> start(const Deadline& deadline);
  [[nodiscard]] bool is_in_progress() const { return is_in_progress_; }

 private:
  Result<> refresh_if_due(const Deadline& deadline);
  void finish(const Flow& flow, const std::stop_token& stop);

  const SourceContext& context_;
  std::string scopes_;
  std::timed_mutex mutex_;
  Tokens tokens_;
  LoginPrompt prompt_;
  std::optional<Error> failure_;
  std::atomic<bool> is_in_progress_ = false;
  std::jthread waiter_;
};

}  // namespace hubward::credentials
