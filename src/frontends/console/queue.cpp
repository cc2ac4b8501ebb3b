#include "frontends/console/queue.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/approvals/prompts.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::console {
namespace {

std::string seal_of(const enforce::ApprovalRequest& request) {
  return sha256_hex(stored_form(request));
}

Json card_of(const enforce::ApprovalRequest& request) {
  Json holds = Json::array();
  for (const enforce::ApprovalReason& hold : request.holds) {
    const Json shown = {{"reason", hold.reason},
                        {"rule", hold.rule},
                        {"source", hold.source},
                        {"quotes", hold.quotes},
                        {"is_compared", hold.is_compared}};
    if (std::count(holds.begin(), holds.end(), shown) == 0) holds.push_back(shown);
  }
  return {{"seal", seal_of(request)},
          {"id", request.id},
          {"caller", askers_of(request)},
          {"subject", request.subject},
          {"is_command", request.is_command},
          {"target", request.target},
          {"holds", std::move(holds)},
          {"details", request.details},
          {"undoing", request.undoing},
          {"to_be_typed", request.to_be_typed},
          {"grantable", grantable_in(request)},
          {"grantable_kind", grantable_in(request, true)},
          {"covers", covered_by(request, false)},
          {"covers_askers", covered_by(request, true)},
          {"expiry", enforce::in_seconds(request.expiry)}};
}

Json listing_of(const std::vector<enforce::Grant>& grants) {
  Json listing = Json::array();
  for (const auto& [id, scope, expiry] : grants) {
    listing.push_back(
        {{"id", id},
         {"allows", scope.wording},
         {"expiry", expiry == store::never ? Json() : Json(enforce::in_seconds(expiry))}});
  }
  return listing;
}

Result<Json> readers_in(const enforce::Labels& labels) {
  Json readers = Json::array();
  for (const enforce::Caller& caller : TRY(labels.callers())) {
    Json sources = Json::array();
    for (const enforce::Source& source : TRY(labels.still_private(caller))) {
      sources.push_back({{"name", source.name},
                         {"visibility", policy::name_of(source.visibility)},
                         {"checkout", source.folder}});
    }
    readers.push_back({{"caller", caller.shown()}, {"sources", std::move(sources)}});
  }
  return readers;
}

}  // namespace

Result<Json> queue_view(const enforce::ApprovalService& approval_service,
                        const enforce::Labels& labels) {
  Json requests = Json::array();
  for (const enforce::ApprovalRequest& request : TRY(approval_service.waiting()))
    requests.push_back(card_of(request));
  Json grants = listing_of(TRY(approval_service.approvals.grants()));
  Json readers = TRY(readers_in(labels));
  return Json{{"requests", std::move(requests)},
              {"grants", std::move(grants)},
              {"readers", std::move(readers)}};
}

void leave_out_known(Json& view, const Json& known) {
  for (Json& request : view["requests"]) {
    const Json seal = member(request, "seal");
    if (std::count(known.begin(), known.end(), seal) > 0) request = Json::object({{"seal", seal}});
  }
}

Result<Json> answer_request(const Json& input, const enforce::ApprovalService& approval_service) {
  if (!member(input, "approves").is_boolean()) {
    return fail(ErrorKind::usage, "an answer has to say whether it approves");
  }
  const std::vector<enforce::ApprovalRequest> requests = TRY(approval_service.waiting());
  const auto shown = std::ranges::find(requests, string_at(input, "seal"), seal_of);
  if (shown == requests.end()) {
    return fail(ErrorKind::not_found,
                "this request has been answered, has changed or has expired since it was shown");
  }
  enforce::ApprovalResponse answer{.approves = member(input, "approves") == true,
                                   .grants_kind = member(input, "kind") == true,
                                   .typed = enforce::text_at(input, "typed"),
                                   .is_for_askers_only = member(input, "only_asker") == true};
  const std::string_view grant = string_at(input, "grant");
  if (grant == "hour") answer.granted_until = enforce::system_time() + std::chrono::hours(1);
  if (grant == "always") answer.granted_until = store::never;
  Json grants = listing_of(TRY(approval_service.answer(*shown, std::move(answer))));
  return Json{{"grants", std::move(grants)}};
}

}  // namespace hubward::console
