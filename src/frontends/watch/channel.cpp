#include "frontends/watch/channel.hpp"

#include <fmt/format.h>

#include "base/config/secrets_file.hpp"
#include "base/random.hpp"
#include "base/tokens.hpp"

namespace hubward::watch {
namespace {

/// A longer wait is left to a later run.
constexpr std::chrono::seconds max_inline_wait{60};
constexpr std::chrono::seconds max_retry_delay = std::chrono::days(1);
constexpr int max_consecutive_waits = 3;

/// Like a write to GitHub, a message is logged first, and not sent if that fails.
Result<SendResult> send_logged(const Channel& channel, const Outbox& outbox, const Context& context,
                               const Deadline& deadline) {
  store::AuditEntry entry = context.audit_entry({.command = fmt::format("send to {}", channel.name),
                                                 .outcome = "sending",
                                                 .call = random_hex<8>()});
  TRY(store::append_to_audit_log(context.folders.audit_file(), entry));
  Result<SendResult> sent = channel.send(outbox.events, context, deadline);
  entry.outcome = sent && sent->events > 0 ? "done" : "failed";
  if (!sent) entry.error = sent.error().cause;
  if (!sent && sent.error().kind == ErrorKind::uncertain) entry.outcome = "uncertain";
  std::ignore = store::append_audit_outcome(context.folders.audit_file(),
                                            context.audit_entry(std::move(entry)));
  return sent;
}

}  // namespace

Result<Secret> load_secret(const std::string& name, const Context& context) {
  Secret secret(token_in(context.environment, name));
  const std::string& named = context.settings.secrets_file;
  const Path file = named.empty() ? context.folders.secrets_file() : context.folders.resolve(named);
  if (secret.empty() && is_present(file))
    secret = TRY(config::read_secret(file, {&name, 1})).value_or(config::NamedSecret()).value;
  if (secret.empty())
    return fail(ErrorKind::not_found, fmt::format("there is no {}", name),
                fmt::format("Write {}=… into {}.", name, file.native()));
  context.redactor.add(secret);
  return secret;
}

Result<github::HttpReply> post_json(std::string_view address, std::string_view setting,
                                    std::string body, std::vector<std::string> headers,
                                    const Context& context, const Deadline& deadline) {
  std::optional<github::Url> url = github::Url::parse(address);
  if (!url || url->has_credentials || (url->scheme != "https" && !url->is_loopback())) {
    return fail(ErrorKind::usage,
                fmt::format("{} must be an https address, with no password in it", setting));
  }
  headers.insert(headers.end(),
                 {"Content-Type: application/json", "Expect:", "User-Agent: hubward"});
  Result<github::HttpReply> reply = context.http.send({.method = "POST",
                                                       .url = *std::move(url),
                                                       .headers = std::move(headers),
                                                       .body = std::move(body)},
                                                      deadline);
  if (!reply) reply.error().next_step.clear();
  return reply;
}

Result<> deliver(const Channel& channel, Outbox& outbox, const Context& context,
                 const Deadline& deadline, const std::function<Result<>()>& save_state) {
  for (int pauses = 0; !outbox.events.empty();) {
    // A clock that has been set back must not silence the channel for long.
    const std::chrono::seconds delay = outbox.retry_at - context.enforcer.now();
    if (delay.count() > 0 && delay <= max_retry_delay) {
      if (delay > max_inline_wait || ++pauses > max_consecutive_waits)
        return fail(ErrorKind::refused, "it has asked for a pause of " + format_duration(delay));
      TRY(deadline.sleep(delay));
    }
    TRY(deadline.check());
    const SendResult sent = TRY(send_logged(channel, outbox, context, deadline));
    outbox.events.erase(outbox.events.begin(),
                        outbox.events.begin() + static_cast<std::ptrdiff_t>(sent.events));
    // The clock counts whole seconds, and this one has partly gone.
    outbox.retry_at = sent.events > 0 ? store::Time()
                                      : context.enforcer.now() +
                                            std::clamp(sent.wait + std::chrono::seconds(1),
                                                       std::chrono::seconds(2), max_retry_delay);
    if (sent.events > 0) pauses = 0;
    TRY(save_state());
  }
  return {};
}

}  // namespace hubward::watch
