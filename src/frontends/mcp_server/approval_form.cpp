#include "frontends/mcp_server/approval_form.hpp"

#include <fmt/format.h>

#include "enforce/approvals/prompts.hpp"

namespace hubward::server {
namespace {

constexpr std::size_t room_in_a_form = 3000;
constexpr std::string_view typed_field = "repository_name";

Json form_with(std::string_view name, Json field) {
  return {{"type", "object"},
          {"properties", {{name, std::move(field)}}},
          {"required", Json::array({name})}};
}

/// The form has no default, so a client that accepts forms unseen approves nothing.
Json form_of(const enforce::ApprovalRequest& request) {
  if (!request.to_be_typed.empty()) {
    return form_with(
        typed_field,
        {{"type", "string"}, {"title", fmt::format("To approve, type {}", request.to_be_typed)}});
  }
  Json field = {{"type", "string"}, {"title", "Your answer"}};
  const auto offer = [&](std::string_view value, std::string_view name) {
    field["enum"].push_back(value);
    field["enumNames"].push_back(name);
  };
  offer("once", "Approve this call");
  if (const std::string grantable = grantable_in(request); !grantable.empty()) {
    offer("hour", "Approve, and for an hour allow: " + grantable);
    offer("always", "Approve, and from now on allow: " + grantable);
    field["description"] = fmt::format("The last two answers also allow, to {}: {}.",
                                       covered_by(request, false), grantable);
  }
  offer("reject", "Reject");
  return form_with("answer", std::move(field));
}

std::optional<enforce::ApprovalResponse> answer_in(const Json& reply,
                                                   const enforce::ApprovalRequest& request,
                                                   store::Time now) {
  if (string_at(reply, "action") != "accept") return std::nullopt;
  if (!request.to_be_typed.empty()) {
    if (string_at(member(reply, "content"), typed_field) != request.to_be_typed)
      return std::nullopt;
    return enforce::ApprovalResponse{
        .approves = true, .approver = "elicitation", .typed = request.to_be_typed};
  }
  const std::string_view choice = string_at(reply, "content/answer");
  enforce::ApprovalResponse answer{.approves = choice != "reject", .approver = "elicitation"};
  if (choice == "hour") answer.granted_until = now + std::chrono::hours(1);
  if (choice == "always") answer.granted_until = store::never;
  if (!answer.granted_until && choice != "once" && choice != "reject") return std::nullopt;
  return answer;
}

}  // namespace

ElicitationResult ask_by_form(const enforce::ApprovalRequest& request, const mcp::ToolCall& call,
                              const enforce::Enforcer& enforcer, Duration patience) {
  const enforce::Approvals& approvals = enforcer.approvals();
  const auto is_waiting = [&] {
    const auto now = approvals.find(request.digest);
    return !now || (*now && (*now)->id == request.id && (*now)->status == enforce::Status::waiting);
  };
  SteadyClock::time_point reported = SteadyClock::now();
  bool is_settled = false;
  const auto is_still_open = [&] {
    // This keeps a client from giving up on the call.
    if (SteadyClock::now() - reported > std::chrono::seconds(5)) {
      call.progress("Waiting for the user's answer");
      reported = SteadyClock::now();
    }
    is_settled = !is_waiting();
    return !is_settled;
  };
  const Json reply = call.elicit({.ticket = request.ticket,
                                  .message = prompt_for(request, {.room = room_in_a_form}),
                                  .schema = form_of(request),
                                  .patience = patience,
                                  .is_still_open = is_still_open});
  // A call whose result is the question must not go on, even if it has been approved just now:
  // the client will repeat it.
  if (reply.is_null()) {
    return is_settled && !call.cancellation.stop_requested() ? ElicitationResult::answered
                                                             : ElicitationResult::in_vain;
  }
  const std::optional<enforce::ApprovalResponse> answer = answer_in(reply, request, enforcer.now());
  if ((answer && approvals.answer(request, *answer)) || !is_waiting())
    return ElicitationResult::answered;
  // Another agent has joined the request since it was shown, so the user is asked again.
  const auto now = approvals.find(request.digest).value_or(std::nullopt);
  if (answer && now && now->later_callers.size() > request.later_callers.size())
    return ElicitationResult::answered;
  return answer ? ElicitationResult::in_vain : ElicitationResult::dismissed;
}

}  // namespace hubward::server
