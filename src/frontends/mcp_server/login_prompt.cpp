#include "frontends/mcp_server/login_prompt.hpp"

#include <fmt/format.h>

namespace hubward::server {
namespace {

constexpr std::chrono::seconds time_to_start_a_login{30};

}  // namespace

Result<> offer_login(credentials::Login& login, const mcp::ToolCall& call, Duration patience) {
  const std::optional<credentials::LoginPrompt> invitation =
      login.invite(Deadline(time_to_start_a_login, call.cancellation));
  if (!invitation) return {};
  const Deadline deadline(patience, call.cancellation);
  if (!invitation->is_open_in_browser) {
    const mcp::Elicit& elicit = call.elicit_by_url ? call.elicit_by_url : call.elicit;
    if (!elicit || patience == Duration(0)) return {};
    bool is_moot = false;
    const Json reply =
        elicit({.ticket = invitation->id,
                .message = fmt::format("To let hubward use GitHub, {}", invitation->wording()),
                .schema = {{"type", "object"}, {"properties", Json::object()}},
                .url = call.elicit_by_url ? invitation->url : "",
                .patience = patience,
                .is_still_open = [&] {
                  is_moot = !login.is_under_way();
                  return !is_moot;
                }});
    if (reply.is_null() && !is_moot) return invitation->refusal();
    if (string_at(reply, "action") != "accept") return {};
  }
  await_login(login, deadline, call.progress);
  return {};
}

void await_login(const credentials::Login& login, const Deadline& deadline,
                 const Notify& progress) {
  constexpr int ticks_between_reports = 200;
  for (int tick = 0; login.is_under_way() && deadline.sleep(Deadline::tick); ++tick) {
    if (tick % ticks_between_reports == 0) progress("Waiting for the user to log in to GitHub");
  }
}

}  // namespace hubward::server
