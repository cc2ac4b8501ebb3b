#include "credentials/login.hpp"

namespace hubward::credentials {
namespace {

constexpr std::chrono::minutes login_timeout{5};
constexpr std::chrono::minutes refresh_margin{5};

}  // namespace

Result<Credential> Login::get(Access /*access*/, const Deadline& deadline) {
  const auto lock = TRY(lock_within(mutex_, deadline));
  TRY(refresh_if_due(deadline));
  if (!tokens_.access.empty()) {
    return validated({tokens_.access, "of the login", "Call again to start a new login."});
  }
  if (is_in_progress_) return prompt_.refusal();
  return fail(failure_.value_or(
      Error{ErrorKind::refused, "nobody is logged in to GitHub", "Call a tool to start a login."}));
}

void Login::forget(const Credential& refused) {
  const std::scoped_lock lock(mutex_);
  if (refused.token.reveal() == tokens_.access.reveal()) tokens_.expiry = {};
}

std::optional<LoginPrompt> Login::start(const Deadline& deadline) {
  const auto lock = lock_within(mutex_, deadline);
  if (!lock || !refresh_if_due(deadline) || !tokens_.access.empty()) return std::nullopt;
  if (is_in_progress_) return prompt_;

  Result<Flow> flow = start_flow(context_, scopes_, deadline);
  if (!flow) {
    failure_ = flow.error();
    return std::nullopt;
  }
  prompt_ = flow->prompt;
  is_in_progress_ = true;
  waiter_ = std::jthread(
      [this, started = *std::move(flow)](const std::stop_token& stop) { finish(started, stop); });
  return prompt_;
}

/// Tokens that cannot be refreshed are dropped, which leads to a new login.
Result<> Login::refresh_if_due(const Deadline& deadline) {
  const auto now = std::chrono::system_clock::now();
  if (tokens_.access.empty() || now + refresh_margin < tokens_.expiry) return {};
  if (!tokens_.refresh.empty()) {
    const OAuthServer server(context_);
    const Result<Json> reply = server.request_tokens(
        {{"grant_type", "refresh_token"}, {"refresh_token", tokens_.refresh.reveal()}}, deadline);
    if (!reply) return now < tokens_.expiry ? Result<>() : fail(reply.error());
    if (Result<Tokens> fresh = server.tokens_in(*reply)) {
      tokens_ = *std::move(fresh);
      return {};
    }
    tokens_.refresh = {};
  }
  if (now >= tokens_.expiry) {
    tokens_ = {};
    failure_ = {ErrorKind::refused, "the login has expired or was revoked",
                "Call again to start a new login."};
  }
  return {};
}

void Login::finish(const Flow& flow, const std::stop_token& stop) {
  Result<Tokens> tokens = flow.finish(Deadline(login_timeout, stop));
  const std::scoped_lock lock(mutex_);
  if (tokens) {
    tokens_ = *std::move(tokens);
  } else if (tokens.error().interrupted()) {
    failure_ = {ErrorKind::refused, "the login was not completed in time",
                "Call again to start a new login."};
  } else {
    failure_ = tokens.error();
  }
  is_in_progress_ = false;
}

}  // namespace hubward::credentials
