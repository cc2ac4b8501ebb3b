#include "enforce/approvals/approval_request.hpp"

#include <algorithm>

namespace hubward::enforce {
namespace {

Json stored_form(const GrantScope& scope) {
  return {{"key", scope.key}, {"wording", scope.description}};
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

Json stored_form(const ApprovalReason& reason) {
  Json record = {{"key", reason.key},
                 {"rule", reason.rule},
                 {"reason", reason.user_message},
                 {"advice", reason.agent_message},
                 {"source", reason.source},
                 {"quotes", reason.quotes},
                 {"is_compared", reason.is_compared},
                 {"of_kind", stored_form(reason.kind_scope)},
                 {"of_command", stored_form(reason.command_scope)},
                 {"is_floor", reason.is_managed}};
  if (reason.is_granted_by_kind) record["is_granted_by_kind"] = true;
  if (!reason.effect_scope.key.empty()) record["of_effect"] = stored_form(reason.effect_scope);
  return record;
}

ApprovalReason reason_from(const Json& record) {
  ApprovalReason reason{.key = text_at(record, "key"),
                        .rule = text_at(record, "rule"),
                        .user_message = text_at(record, "reason"),
                        .agent_message = text_at(record, "advice"),
                        .source = text_at(record, "source"),
                        .is_compared = member(record, "is_compared") == true,
                        .kind_scope = scope_from(member(record, "of_kind")),
                        .effect_scope = scope_from(member(record, "of_effect")),
                        .command_scope = scope_from(member(record, "of_command")),
                        .is_managed = member(record, "is_floor") == true,
                        .is_granted_by_kind = member(record, "is_granted_by_kind") == true};
  for (const Json& quote : member(record, "quotes")) reason.quotes.push_back(text_at(quote, ""));
  return reason;
}

}  // namespace

std::vector<Caller> ApprovalRequest::askers() const {
  std::vector<Caller> all = {caller};
  all.insert(all.end(), later_callers.begin(), later_callers.end());
  return all;
}

bool ApprovalRequest::is_orphaned() const {
  return std::ranges::all_of(
      askers(), [](const Caller& asker) { return !asker.is_remote() && asker.has_ended(); });
}

std::string stored_form(const ApprovalRequest& request) {
  Json reasons = Json::array();
  for (const ApprovalReason& reason : request.reasons) reasons.push_back(stored_form(reason));
  Json record = {{"id", request.id},
                 {"digest", request.digest},
                 {"ticket", request.ticket},
                 {"caller", stored_form(request.caller)},
                 {"subject", request.subject},
                 {"target", request.target},
                 {"is_command", request.is_command},
                 {"details", request.details},
                 {"holds", std::move(reasons)},
                 {"is_approved", request.status == Status::approved},
                 {"is_rejected", request.status == Status::rejected},
                 {"approver", request.approver},
                 {"time", in_seconds(request.time)},
                 {"expiry", in_seconds(request.expiry)}};
  if (!request.confirmation_text.empty()) record["to_be_typed"] = request.confirmation_text;
  if (!request.undo_note.empty()) record["undoing"] = request.undo_note;
  for (const Caller& caller : request.later_callers) {
    record["later_callers"].push_back(stored_form(caller));
  }
  if (request.is_for_askers_only) record["is_for_askers_only"] = true;
  if (!request.folder.empty()) record["folder"] = request.folder;
  if (!request.warnings.empty()) record["warnings"] = request.warnings;
  if (!request.link.empty()) record["link"] = request.link;
  if (request.pull) record["pull"] = stored_form(*request.pull);
  if (!request.topic.empty()) record["topic"] = request.topic;
  if (request.is_prompted) record["is_prompted"] = true;
  return to_text(record);
}

ApprovalRequest request_from(std::string_view stored) {
  const Json record = parse_or_null(stored);
  ApprovalRequest request{.id = text_at(record, "id"),
                          .digest = text_at(record, "digest"),
                          .ticket = text_at(record, "ticket"),
                          .caller = caller_from(member(record, "caller")),
                          .subject = text_at(record, "subject"),
                          .target = text_at(record, "target"),
                          .is_command = member(record, "is_command") == true,
                          .details = text_at(record, "details"),
                          .confirmation_text = text_at(record, "to_be_typed"),
                          .undo_note = text_at(record, "undoing"),
                          .approver = text_at(record, "approver"),
                          .time = time_at(record, "time"),
                          .expiry = time_at(record, "expiry"),
                          .is_for_askers_only = member(record, "is_for_askers_only") == true,
                          .folder = text_at(record, "folder"),
                          .warnings = strings_in(member(record, "warnings")),
                          .link = text_at(record, "link"),
                          .pull = pinned_pull_from(member(record, "pull")),
                          .topic = text_at(record, "topic"),
                          .is_prompted = member(record, "is_prompted") == true};
  for (const Json& caller : member(record, "later_callers")) {
    request.later_callers.push_back(caller_from(caller));
  }
  if (member(record, "is_approved") == true) request.status = Status::approved;
  if (member(record, "is_rejected") == true) request.status = Status::rejected;
  for (const Json& reason : member(record, "holds")) request.reasons.push_back(reason_from(reason));
  return request;
}

}  // namespace hubward::enforce
