#include "frontends/mcp_server/approval_form.hpp"

#include <fmt/format.h>

#include "enforce/approvals/prompts.hpp"

namespace hubward::mcp_server {
namespace {

constexpr std::size_t prompt_budget = 3000;
constexpr std::string_view typed_field = "repository_name";

Json one_field_schema(std::string_view name, Json field) {
  return {{"type", "object"},
          {"properties", {{name, std::move(field)}}},
          {"required", Json::array({name})}};
}

/// The form has no default, so a client that accepts forms unseen approves nothing.
Json schema_for(const enforce::ApprovalRequest& request) {
  if (!request.confirmation_text.empty()) {
    return one_field_schema(
        typed_field, {{"type", "string"},
                      {"title", fmt::format("To approve, type {}", request.confirmation_text)}});
  }
  Json field = {{"type", "string"}, {"title", "Your answer"}};
  const auto add_choice = [&](std::string_view value, std::string_view name) {
    field["enum"].push_back(value);
    field["enumNames"].push_back(name);
  };
  add_choice("once", "Approve this call");
  if (const std::string grantable = describe_grantable(request); !grantable.empty()) {
    add_choice("hour", "Approve, and for an hour allow: " + grantable);
    add_choice("always", "Approve, and from now on allow: " + grantable);
    field["description"] = fmt::format("The last two answers also allow, to {}: {}.",
                                       grantees_of(request, false), grantable);
  }
  add_choice("reject", "Reject");
  return one_field_schema("answer", std::move(field));
}

std::optional<enforce::ApprovalResponse> parse_response(const Json& reply,
                                                        const enforce::ApprovalRequest& request,
                                                        store::Time now) {
  if (string_at(reply, "action") != "accept") return std::nullopt;
  if (!request.confirmation_text.empty()) {
    if (string_at(member(reply, "content"), typed_field) != request.confirmation_text)
      return std::nullopt;
    return enforce::ApprovalResponse{
        .approves = true, .approver = "elicitation", .confirmation = request.confirmation_text};
  }
  const std::string_view choice = string_at(reply, "content/answer");
  enforce::ApprovalResponse response{.approves = choice != "reject", .approver = "elicitation"};
  if (choice == "hour") response.granted_until = now + std::chrono::hours(1);
  if (choice == "always") response.granted_until = store::never;
  if (!response.granted_until && choice != "once" && choice != "reject") return std::nullopt;
  return response;
}

}  // namespace

ElicitationResult elicit_approval(const enforce::ApprovalRequest& request,
                                  const mcp::ToolCall& call, const enforce::Enforcer& enforcer,
                                  Duration timeout) {
  const enforce::Approvals& approvals = enforcer.approvals();
  const auto is_waiting = [&] {
    const auto now = approvals.find(request.digest);
    return !now || (*now && (*now)->id == request.id && (*now)->status == enforce::Status::waiting);
  };
  SteadyClock::time_point reported = SteadyClock::now();
  bool is_resolved = false;
  const auto is_still_open = [&] {
    // This keeps a client from giving up on the call.
    if (SteadyClock::now() - reported > std::chrono::seconds(5)) {
      call.progress("Waiting for the user's answer");
      reported = SteadyClock::now();
    }
    is_resolved = !is_waiting();
    return !is_resolved;
  };
  const Json reply = call.elicit({.ticket = request.ticket,
                                  .message = prompt_for(request, {.budget = prompt_budget}),
                                  .schema = schema_for(request),
                                  .timeout = timeout,
                                  .is_still_open = is_still_open});
  // A call whose result is the question must not go on, even if it has been approved just now:
  // the client will repeat it.
  if (reply.is_null()) {
    return is_resolved && !call.cancellation.stop_requested() ? ElicitationResult::answered
                                                              : ElicitationResult::unanswered;
  }
  const std::optional<enforce::ApprovalResponse> response =
      parse_response(reply, request, enforcer.now());
  if ((response && approvals.answer(request, *response)) || !is_waiting())
    return ElicitationResult::answered;
  // Another agent has joined the request since it was shown, so the user is asked again.
  const auto now = approvals.find(request.digest).value_or(std::nullopt);
  if (response && now && now->later_callers.size() > request.later_callers.size())
    return ElicitationResult::answered;
  return response ? ElicitationResult::unanswered : ElicitationResult::dismissed;
}

}  // namespace hubward::mcp_server
