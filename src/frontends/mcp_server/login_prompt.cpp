#include "frontends/mcp_server/login_prompt.hpp"

#include <fmt/format.h>

namespace hubward::mcp_server {
namespace {

constexpr std::chrono::seconds login_start_timeout{30};

}  // namespace

Result<> prompt_login(credentials::Login& login, const mcp::ToolCall& call, Duration timeout) {
  const std::optional<credentials::LoginPrompt> prompt =
      login.start(Deadline(login_start_timeout, call.cancellation));
  if (!prompt) return {};
  const Deadline deadline(timeout, call.cancellation);
  if (!prompt->is_open_in_browser) {
    const mcp::Elicit& elicit = call.elicit_by_url ? call.elicit_by_url : call.elicit;
    if (!elicit || timeout == Duration(0)) return {};
    bool is_finished = false;
    const Json reply =
        elicit({.ticket = prompt->id,
                .message = fmt::format("To let hubward use GitHub, {}", prompt->instructions()),
                .schema = {{"type", "object"}, {"properties", Json::object()}},
                .url = call.elicit_by_url ? prompt->url : "",
                .timeout = timeout,
                .is_still_open = [&] {
                  is_finished = !login.is_in_progress();
                  return !is_finished;
                }});
    if (reply.is_null() && !is_finished) return prompt->refusal();
    if (string_at(reply, "action") != "accept") return {};
  }
  await_login(login, deadline, call.progress);
  return {};
}

void await_login(const credentials::Login& login, const Deadline& deadline,
                 const Notify& progress) {
  constexpr int ticks_between_reports = 200;
  for (int tick = 0; login.is_in_progress() && deadline.sleep(Deadline::poll_interval); ++tick) {
    if (tick % ticks_between_reports == 0) progress("Waiting for the user to log in to GitHub");
  }
}

}  // namespace hubward::mcp_server
