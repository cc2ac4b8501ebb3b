#include "protocols/github/client.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "protocols/github/reply.hpp"
#include "protocols/github/route.hpp"

namespace hubward::github {
namespace {

constexpr int max_attempts = 3;
constexpr int max_redirects = 5;
constexpr Duration first_backoff{200};
/// A longer rate limit is reported rather than waited for. Agents commonly give up on a call after
/// a minute, and the model would then not learn why.
constexpr std::chrono::seconds max_wait{20};

bool is_redirect(int status) {
  return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

/// A 304 counts as success for a caller that sends its own ETag.
bool is_not_modified(const HttpReply& reply, const HttpRequest& request) {
  return reply.status == 304 && std::ranges::any_of(request.headers, [](std::string_view header) {
           return header.starts_with("If-None-Match:");
         });
}

bool is_below(const Url& url, const Url& root) {
  return url.origin() == root.origin() && url.path.starts_with(root.path + '/');
}

Result<Url> redirect_target(const HttpRequest& request, const HttpReply& reply) {
  // Whatever their target, these two statuses may mean that the write was carried out.
  if (request.writes() && (reply.status == 302 || reply.status == 303)) {
    return fail(ErrorKind::uncertain, fmt::format("GitHub answered a write with {}", reply.status));
  }
  std::optional<Url> target = Url::parse(reply.header("location"), &request.url);
  const auto refuse = [](std::string_view what) {
    return fail(ErrorKind::refused,
                fmt::format("GitHub redirected {}, which was not followed", what),
                "Check GITHUB_HOST, and any proxy in between.");
  };
  if (reply.header("location").empty() || !target) return refuse("to an unusable address");
  if (target->scheme == "http" && (request.url.scheme == "https" || !target->is_loopback())) {
    return refuse("to an unencrypted address");
  }
  if (request.method != "GET" && target->origin() != request.url.origin()) {
    return refuse("a write to another site");
  }
  return *std::move(target);
}

/// Another site never saw the token, so its refusal says nothing about that, or about our quota.
Failure failed_elsewhere(const Url& site, int status) {
  if (status == 404) {
    return fail(
        ErrorKind::not_found,
        fmt::format("GitHub redirected to {}, which answered 404", site.origin()),
        "The file is not there yet, or has expired. A job's log appears when the job ends.");
  }
  return fail(status >= 500 ? ErrorKind::failed : ErrorKind::refused,
              fmt::format("GitHub redirected to {}, which answered {}", site.origin(), status),
              "The token is sent only to GITHUB_HOST; if the server has moved, update that.");
}

bool contains_token(std::string_view text, const Secret& token) {
  constexpr std::size_t min_token_length = 20;
  return token.reveal().size() >= min_token_length && contains(text, token.reveal());
}

Failure rate_limited(Duration wait, const Credential& credential) {
  return fail(
      ErrorKind::refused, "GitHub's rate limit is reached",
      fmt::format("Try again in {}{}.", format_duration(wait),
                  credential.token.empty() ? ", or set GITHUB_TOKEN for a higher one" : ""));
}

}  // namespace

Result<HttpReply> Client::send(const HttpRequest& request, const Deadline& deadline,
                               const Notify& progress) {
  const Access access = request.writes() ? Access::write : Access::read;
  Credential credential = TRY(credentials_.get(access, deadline));
  if (request.writes() && credential.token.empty()) {
    return fail(ErrorKind::refused, "writing to GitHub needs a token", credential.remedy);
  }
  // The tool runner scans arguments, but may not have known a token that is fetched only now.
  if (contains_token(request.body, credential.token) ||
      contains_token(request.url.text(), credential.token)) {
    return fail(ErrorKind::refused, "the request holds a secret (credential), so it was not sent",
                "Take it out and call again.");
  }
  if (access == Access::read) reset_pauses_if_new(credential);
  const Quota quota = quota_for(request.url);
  for (int attempt = 1;; ++attempt) {
    TRY(await_quota(quota, credential, deadline, progress));
    Result<HttpReply> reply = follow_redirects(request, credential.token, deadline);
    if (reply && quota == Quota::graphql && is_graphql_rate_limit(*reply)) reply->status = 429;
    if (reply && (reply->status / 100 == 2 || is_redirect(reply->status) ||
                  is_not_modified(*reply, request))) {
      consecutive_limits_ = 0;
      return reply;
    }
    const auto now = std::chrono::system_clock::now();
    if (const auto wait =
            reply ? rate_limit_wait(*reply, now, consecutive_limits_) : std::nullopt) {
      ++consecutive_limits_;
      // Each quota runs out by itself. Any other limit is on all that the token does.
      pause(reply->header("x-ratelimit-remaining") == "0" ? quota : Quota::all, *wait);
      if (attempt == max_attempts) return rate_limited(*wait, credential);
      continue;
    }
    if (reply && reply->status == 401 && !credential.token.empty() && attempt == 1) {
      credentials_.forget(credential);
      const Credential stale = std::exchange(credential, TRY(credentials_.get(access, deadline)));
      if (credential.token.reveal() != stale.token.reveal()) continue;
    }
    Error error = reply ? explain_failure(*reply, credential) : reply.error();
    if (request.writes() && reply && reply->status >= 500) error.kind = ErrorKind::uncertain;
    // For a write, `failed` means that it never left this machine.
    if (error.kind != ErrorKind::failed || attempt == max_attempts) return fail(std::move(error));
    TRY(deadline.sleep(first_backoff * attempt * attempt));
  }
}

std::string Client::viewer(const Deadline& deadline) {
  const Secret token = credentials_.get(Access::read, deadline).value_or(Credential()).token;
  const std::scoped_lock lock(viewer_mutex_);
  if (std::exchange(viewer_token_, token).reveal() != token.reveal()) viewer_.reset();
  if (viewer_ || token.empty()) return viewer_.value_or("");
  const Url url = (Route() / "user").to_url(host_.api).value_or(Url());
  const Result<HttpReply> reply = send({.url = url}, deadline, ignore_progress);
  if (reply) viewer_ = string_at(parse_json(reply->body).value_or(Json()), "login");
  // An App's token always gets a 403 here, so the result is cached.
  if (!reply && reply.error().status == 403) viewer_ = "";
  return viewer_.value_or("");
}

Result<HttpReply> Client::follow_redirects(HttpRequest request, const Secret& token,
                                           const Deadline& deadline) {
  for (int hops = 0; hops <= max_redirects; ++hops) {
    if (request.filter && request.url.origin() == host_.api.origin()) TRY(request.filter(request));
    HttpReply reply = TRY(send_once(request, token, deadline));
    if (reply.status >= 400 && request.url.origin() != host_.api.origin()) {
      return failed_elsewhere(request.url, reply.status);
    }
    if (!is_redirect(reply.status)) return reply;
    Url target = TRY(redirect_target(request, reply));
    // Otherwise the other site would choose what is read with the token.
    if (request.url.origin() != host_.api.origin() && target.origin() == host_.api.origin()) {
      return failed_elsewhere(request.url, reply.status);
    }
    if (request.wants_location && !is_below(target, host_.api)) {
      reply.headers["location"] = target.text();
      return reply;
    }
    request.url = std::move(target);
  }
  return fail(ErrorKind::refused,
              fmt::format("GitHub redirected more than {} times", max_redirects),
              "Check GITHUB_HOST, and any proxy in between.");
}

Result<HttpReply> Client::send_once(HttpRequest request, const Secret& token,
                                    const Deadline& deadline) {
  request.headers.push_back(fmt::format("User-Agent: hubward/{}", version));
  request.headers.push_back(fmt::format("Accept: {}", request.media_type));
  request.headers.emplace_back("X-GitHub-Api-Version: 2022-11-28");
  // This is the only place that attaches the token, and it does so afresh for every hop. An
  // Enterprise Server has signed downloads on the API's own origin.
  if (!is_below(request.url, host_.api) && request.url.text() != host_.graphql().text()) {
    return http_.send(request, deadline);
  }
  if (!token.empty()) request.headers.push_back("Authorization: Bearer " + token.reveal());
  if (request.method != "GET") return http_.send(request, deadline);

  std::string url = fmt::format("{} {} {}", owner_, request.url.text(), request.media_type);
  const std::shared_ptr<const HttpReply> cached =
      request.may_use_cache ? cache_->find(url) : nullptr;
  if (cached) request.headers.push_back(fmt::format("If-None-Match: {}", cached->header("etag")));
  HttpReply reply = TRY(http_.send(request, deadline));
  if (reply.status == 304 && cached) {
    reply = *cached;
    reply.from_cache = true;
    return reply;
  }
  if (reply.status == 200 && !reply.has_overflowed) cache_->store(std::move(url), reply);
  return reply;
}

Client::Quota Client::quota_for(const Url& url) const {
  std::string_view path = url.path;
  if (path == host_.graphql().path) return Quota::graphql;
  consume_prefix(path, host_.api.path);
  if (path == "/search/code") return Quota::code_search;
  return path.starts_with("/search/") ? Quota::search : Quota::core;
}

void Client::pause(Quota quota, Duration wait) {
  const std::scoped_lock lock(mutex_);
  paused_until_[quota] = std::max(paused_until_[quota], SteadyClock::now() + wait);
}

/// A new token need not wait for the previous token's quota.
void Client::reset_pauses_if_new(const Credential& credential) {
  const std::scoped_lock lock(mutex_);
  if (paused_token_.reveal() == credential.token.reveal()) return;
  if (!std::exchange(paused_token_, credential.token).empty()) paused_until_.clear();
}

Result<> Client::await_quota(Quota quota, const Credential& credential, const Deadline& deadline,
                             const Notify& progress) {
  while (true) {
    std::unique_lock lock(mutex_);
    const auto wait = std::chrono::ceil<Duration>(
        std::max(paused_until_[quota], paused_until_[Quota::all]) - SteadyClock::now());
    lock.unlock();
    if (wait <= Duration(0)) return {};
    if (wait > max_wait || wait >= deadline.remaining()) return rate_limited(wait, credential);
    progress(fmt::format("Waiting {} for GitHub's rate limit", format_duration(wait)));
    TRY(deadline.sleep(std::min<Duration>(wait, std::chrono::seconds(1))));
  }
}

}  // namespace hubward::github
