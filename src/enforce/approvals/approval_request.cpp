#include "enforce/approvals/approval_request.hpp"

namespace hubward::enforce {
namespace {

Json stored_form(const GrantScope& scope) {
  return {{"key", scope.key}, {"wording", scope.wording}};
}
GrantScope scope_from(const Json& record) {
  return {text_at(record, "key"), text_at(record, "wording")};
}

// Compare-and-swap uses a request's exact text, so one stored before a member was added has to keep
// that text. Such members are left out while they are empty.

Json stored_form(const Caller& caller) {
  Json record = {{"id", caller.id}, {"name", caller.name}, {"process", caller.process}};
  if (!caller.conversation.empty()) record["conversation"] = caller.conversation;
  return record;
}

Caller caller_from(const Json& record) {
  return {text_at(record, "id"), text_at(record, "name"), integer_at(record, "process").value_or(0),
          text_at(record, "conversation")};
}

Json stored_form(const ApprovalReason& hold) {
  Json record = {{"key", hold.key},
                 {"rule", hold.rule},
                 {"reason", hold.reason},
                 {"advice", hold.advice},
                 {"source", hold.source},
                 {"quotes", hold.quotes},
                 {"is_compared", hold.is_compared},
                 {"of_kind", stored_form(hold.of_kind)},
                 {"of_command", stored_form(hold.of_command)},
                 {"is_floor", hold.is_managed}};
  if (hold.is_granted_by_kind) record["is_granted_by_kind"] = true;
  return record;
}

ApprovalReason hold_from(const Json& record) {
  ApprovalReason hold{.key = text_at(record, "key"),
                      .rule = text_at(record, "rule"),
                      .reason = text_at(record, "reason"),
                      .advice = text_at(record, "advice"),
                      .source = text_at(record, "source"),
                      .is_compared = member(record, "is_compared") == true,
                      .of_kind = scope_from(member(record, "of_kind")),
                      .of_command = scope_from(member(record, "of_command")),
                      .is_managed = member(record, "is_floor") == true,
                      .is_granted_by_kind = member(record, "is_granted_by_kind") == true};
  for (const Json& quote : member(record, "quotes")) hold.quotes.push_back(text_at(quote, ""));
  return hold;
}

}  // namespace

std::vector<Caller> ApprovalRequest::askers() const {
  std::vector<Caller> all = {caller};
  all.insert(all.end(), later_callers.begin(), later_callers.end());
  return all;
}

std::string stored_form(const ApprovalRequest& request) {
  Json holds = Json::array();
  for (const ApprovalReason& hold : request.holds) holds.push_back(stored_form(hold));
  Json record = {{"id", request.id},
                 {"digest", request.digest},
                 {"ticket", request.ticket},
                 {"caller", stored_form(request.caller)},
                 {"subject", request.subject},
                 {"target", request.target},
                 {"is_command", request.is_command},
                 {"details", request.details},
                 {"holds", std::move(holds)},
                 {"is_approved", request.status == Status::approved},
                 {"is_rejected", request.status == Status::rejected},
                 {"approver", request.approver},
                 {"time", in_seconds(request.time)},
                 {"expiry", in_seconds(request.expiry)}};
  if (!request.to_be_typed.empty()) record["to_be_typed"] = request.to_be_typed;
  if (!request.undoing.empty()) record["undoing"] = request.undoing;
  for (const Caller& caller : request.later_callers) {
    record["later_callers"].push_back(stored_form(caller));
  }
  if (request.is_for_askers_only) record["is_for_askers_only"] = true;
  return to_text(record);
}

ApprovalRequest request_from(std::string_view stored) {
  const Json record = parsed(stored);
  ApprovalRequest request{.id = text_at(record, "id"),
                          .digest = text_at(record, "digest"),
                          .ticket = text_at(record, "ticket"),
                          .caller = caller_from(member(record, "caller")),
                          .subject = text_at(record, "subject"),
                          .target = text_at(record, "target"),
                          .is_command = member(record, "is_command") == true,
                          .details = text_at(record, "details"),
                          .to_be_typed = text_at(record, "to_be_typed"),
                          .undoing = text_at(record, "undoing"),
                          .approver = text_at(record, "approver"),
                          .time = time_at(record, "time"),
                          .expiry = time_at(record, "expiry"),
                          .is_for_askers_only = member(record, "is_for_askers_only") == true};
  for (const Json& caller : member(record, "later_callers")) {
    request.later_callers.push_back(caller_from(caller));
  }
  if (member(record, "is_approved") == true) request.status = Status::approved;
  if (member(record, "is_rejected") == true) request.status = Status::rejected;
  for (const Json& hold : member(record, "holds")) request.holds.push_back(hold_from(hold));
  return request;
}

}  // namespace hubward::enforce
