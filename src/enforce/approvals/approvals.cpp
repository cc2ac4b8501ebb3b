#include "enforce/approvals/approvals.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "base/random.hpp"
#include "base/text.hpp"

namespace hubward::enforce {
namespace {

constexpr std::string_view request_table = "requests";
constexpr std::string_view grant_table = "grants";

Grant grant_in(const store::Record& record) {
  const Json value = parse_or_null(record.value);
  return {text_at(value, "id"), {record.key, text_at(value, "wording")}, record.expiry};
}

std::string key_for_one_session(const std::string& key, const std::string& session) {
  return fmt::format("{} for {}", key, session);
}

/// Returns the scopes to store for a granted scope: one for each asker if it is limited to them.
std::vector<GrantScope> scopes_within(const GrantScope& scope, const ApprovalRequest& request,
                                      const ApprovalResponse& answer) {
  // A remote caller's scopes are its own anyway.
  if (!answer.is_for_askers_only || request.caller.is_remote()) return {scope};
  std::vector<GrantScope> scopes;
  for (const Caller& asker : request.askers()) {
    scopes.push_back({key_for_one_session(scope.key, asker.session_id()),
                      fmt::format("{}, for {} alone", scope.description, asker.display_name())});
  }
  return scopes;
}

Result<> check_room(const Caller& caller, const std::vector<store::Record>& records) {
  if (records.size() < max_waiting_requests) return {};
  // Parsing a long queue would cost more than all else that a new request does. In JSON a quote
  // within a text is escaped, so these members cannot be forged.
  const std::string own = fmt::format(R"("caller":{{"id":{})", to_text(caller.id));
  std::size_t all = 0;
  std::size_t shared = 0;
  for (const store::Record& record : records) {
    if (!contains(record.value, R"("is_approved":false,"is_rejected":false)")) continue;
    ++all;
    if (caller.is_remote() ? contains(record.value, own)
                           : !request_from(record.value).caller.is_remote())
      ++shared;
  }
  const std::size_t waiting = all < max_waiting_requests_total ? shared : all;
  if (waiting < max_waiting_requests) return {};
  return fail(ErrorKind::refused,
              fmt::format("this needs approval, and {} requests are waiting already", waiting),
              "Ask the user to answer them with `hubward approve`.");
}

}  // namespace

const GrantScope* scope_to_grant(const ApprovalReason& reason, GrantExtent extent) {
  if (extent == GrantExtent::effect && !reason.is_managed && !reason.effect_scope.key.empty())
    return &reason.effect_scope;
  const bool prefers_kind =
      extent >= GrantExtent::kind || reason.command_scope.key.empty() ||
      (extent == GrantExtent::usual && (reason.is_granted_by_kind || !reason.source.empty()));
  const GrantScope& scope =
      prefers_kind && !reason.kind_scope.key.empty() ? reason.kind_scope : reason.command_scope;
  return reason.is_managed || scope.key.empty() ? nullptr : &scope;
}

Result<std::optional<ApprovalRequest>> Approvals::find(std::string_view digest) const {
  const std::string stored = TRY(storage_.store.get(request_table, digest, storage_.now()));
  return stored.empty() ? std::nullopt : std::optional(request_from(stored));
}

Result<std::vector<ApprovalRequest>> Approvals::requests() const {
  std::vector<ApprovalRequest> requests;
  for (const store::Record& record : TRY(storage_.store.list(request_table, storage_.now()))) {
    requests.push_back(request_from(record.value));
  }
  std::ranges::sort(requests, {},
                    [](const ApprovalRequest& one) { return std::tie(one.time, one.id); });
  return requests;
}

Result<std::vector<Grant>> Approvals::grants() const {
  const std::vector<store::Record> records = TRY(storage_.store.list(grant_table, storage_.now()));
  std::vector<Grant> grants;
  std::ranges::transform(records, std::back_inserter(grants), grant_in);
  return grants;
}

Result<std::optional<Grant>> Approvals::grant_for(const ApprovalReason& reason,
                                                  const std::vector<std::string>& sessions) const {
  for (const GrantScope* scope :
       {&reason.kind_scope, &reason.effect_scope, &reason.command_scope}) {
    if (reason.is_managed || scope->key.empty()) continue;
    std::vector<std::string> keys = {scope->key};
    for (const std::string& id : sessions) keys.push_back(key_for_one_session(scope->key, id));
    for (std::string& key : keys) {
      std::string stored = TRY(storage_.store.get(grant_table, key, storage_.now()));
      if (!stored.empty()) return grant_in({std::move(key), std::move(stored)});
    }
  }
  return std::nullopt;
}

Result<ApprovalRequest> Approvals::enqueue(ApprovalRequest request,
                                           const std::optional<ApprovalRequest>& earlier) const {
  std::vector<store::Record> records = TRY(storage_.store.list(request_table, storage_.now()));
  std::erase_if(records, [&](const store::Record& record) {
    if (request.topic.empty() || record.key == request.digest ||
        !contains(record.value, request.topic))
      return false;
    const ApprovalRequest other = request_from(record.value);
    const bool is_same_head = request.pull && other.pull && request.pull->head == other.pull->head;
    return other.topic == request.topic && other.status == Status::waiting && !is_same_head &&
           remove(other) == true;
  });
  if (!earlier) TRY(check_room(request.caller, records));
  request.id = random_hex<4>();
  request.ticket = random_hex<16>();
  request.time = storage_.now();
  request.expiry = request.time + lifetime_;
  if (TRY(storage_.store.compare_and_swap(request_table, earlier ? stored_form(*earlier) : "",
                                          {request.digest, stored_form(request), request.expiry},
                                          request.time))) {
    return request;
  }
  std::optional<ApprovalRequest> concurrent = TRY(find(request.digest));
  if (concurrent) return *std::move(concurrent);
  return fail(ErrorKind::refused, "this needs approval, and its request changed just now",
              "Try again.");
}

Result<std::optional<ApprovalRequest>> Approvals::add_asker(const ApprovalRequest& request,
                                                            const Caller& asker) const {
  constexpr std::size_t max_later_callers = 16;
  if (request.later_callers.size() >= max_later_callers) return request;
  ApprovalRequest joined = request;
  joined.later_callers.push_back(asker);
  const bool is_stored = TRY(storage_.store.compare_and_swap(
      request_table, stored_form(request), {joined.digest, stored_form(joined), joined.expiry},
      storage_.now()));
  return is_stored ? std::optional(std::move(joined)) : std::nullopt;
}

Result<std::vector<Grant>> Approvals::answer(const ApprovalRequest& shown,
                                             const ApprovalResponse& answer) const {
  if (answer.approves && answer.confirmation != shown.confirmation_text) {
    return fail(ErrorKind::refused,
                shown.confirmation_text.empty()
                    ? fmt::format("request {} takes no confirmation text", shown.id)
                    : fmt::format("request {} is approved only by typing exactly {}", shown.id,
                                  shown.confirmation_text));
  }
  const store::Time now = storage_.now();
  std::vector<Grant> grants;
  bool is_all_granted = answer.approves && answer.granted_until;
  for (const ApprovalReason& reason : shown.reasons) {
    const GrantScope* scope = scope_to_grant(reason, answer.extent);
    if (scope == nullptr) is_all_granted = false;
    if (scope == nullptr || !answer.approves || !answer.granted_until) continue;
    for (GrantScope& granted : scopes_within(*scope, shown, answer)) {
      const auto is_same = [&](const Grant& grant) { return grant.scope.key == granted.key; };
      if (std::ranges::none_of(grants, is_same)) {
        grants.push_back({random_hex<4>(), std::move(granted), *answer.granted_until});
      }
    }
  }

  ApprovalRequest answered = shown;
  answered.status = answer.approves ? Status::approved : Status::rejected;
  answered.approver = answer.approver;
  answered.is_for_askers_only = answer.approves && answer.is_for_askers_only;
  answered.expiry = now + lifetime_;
  // An approval that the grants leave unused would outlive their revocation.
  const store::Record record{shown.digest, is_all_granted ? "" : stored_form(answered),
                             answered.expiry};
  if (!TRY(storage_.store.compare_and_swap(request_table, stored_form(shown), record, now))) {
    return fail(ErrorKind::refused,
                fmt::format("request {} has changed or expired since it was shown", shown.id),
                "`hubward approve` lists the pending requests.");
  }
  for (const Grant& grant : grants) TRY(put(grant));
  if (!grants.empty()) TRY(remove_granted());
  return grants;
}

Result<> Approvals::put(const Grant& grant) const {
  const auto& [id, scope, expiry] = grant;
  return storage_.store.put(
      grant_table, {scope.key, to_text({{"id", id}, {"wording", scope.description}}), expiry},
      storage_.now());
}

Result<> Approvals::remove_granted() const {
  for (const ApprovalRequest& request : TRY(requests())) {
    const auto is_granted_to = [&](const Caller& asker) {
      return std::ranges::all_of(request.reasons, [&](const ApprovalReason& reason) {
        return grant_for(reason, {asker.session_id()}).value_or(std::nullopt).has_value();
      });
    };
    if (request.status == Status::waiting && std::ranges::all_of(request.askers(), is_granted_to))
      TRY(remove(request));
  }
  return {};
}

Result<bool> Approvals::remove(const ApprovalRequest& request) const {
  return storage_.store.compare_and_swap(request_table, stored_form(request), {request.digest},
                                         storage_.now());
}

Result<> Approvals::revoke(const Grant& grant) const {
  return storage_.store.put(grant_table, {grant.scope.key}, storage_.now());
}

}  // namespace hubward::enforce
