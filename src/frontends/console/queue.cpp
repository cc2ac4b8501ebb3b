#include "frontends/console/queue.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/approvals/prompts.hpp"
#include "enforce/policy/names.hpp"

namespace hubward::console {
namespace {

std::string digest_of(const enforce::ApprovalRequest& request) {
  return sha256_hex(stored_form(request));
}

Json card_of(const enforce::ApprovalRequest& request) {
  Json reasons = Json::array();
  for (const enforce::ApprovalReason& reason : telling_first(request.reasons)) {
    if (reasons.size() == enforce::max_reasons_shown) break;
    const Json shown = {{"reason", reason.user_message},
                        {"rule", reason.rule},
                        {"source", reason.source},
                        {"quotes", reason.quotes},
                        {"is_compared", reason.is_compared}};
    if (std::count(reasons.begin(), reasons.end(), shown) == 0) reasons.push_back(shown);
  }
  Json scopes = Json::array();
  for (const auto& [extent, description] : grant_options(request))
    scopes.push_back({{"scope", enforce::grant_extent_names.at(static_cast<std::size_t>(extent))},
                      {"allows", description}});
  return {{"seal", digest_of(request)},
          {"exited", request.is_orphaned()},
          {"folder", request.folder},
          {"warnings", request.warnings},
          {"link", request.link},
          {"more_holds",
           request.reasons.size() - std::min(request.reasons.size(), enforce::max_reasons_shown)},
          {"id", request.id},
          {"caller", askers_of(request)},
          {"subject", request.subject},
          {"is_command", request.is_command},
          {"target", request.target},
          {"holds", std::move(reasons)},
          {"details", request.details},
          {"undoing", request.undo_note},
          {"to_be_typed", request.confirmation_text},
          {"scopes", std::move(scopes)},
          {"covers", grantees_of(request, false)},
          {"covers_askers", grantees_of(request, true)},
          {"expiry", enforce::in_seconds(request.expiry)}};
}

Result<Json> private_readers(const enforce::Labels& labels) {
  Json readers = Json::array();
  for (const enforce::Caller& caller : TRY(labels.callers())) {
    Json sources = Json::array();
    for (const enforce::Source& source : TRY(labels.still_private(caller))) {
      sources.push_back({{"name", source.name},
                         {"visibility", policy::name_of(source.visibility)},
                         {"checkout", source.folder}});
    }
    readers.push_back({{"caller", caller.display_name()}, {"sources", std::move(sources)}});
  }
  return readers;
}

}  // namespace

Json grants_json(const std::vector<enforce::Grant>& grants) {
  Json listing = Json::array();
  for (const auto& [id, scope, expiry] : grants) {
    listing.push_back(
        {{"id", id},
         {"allows", scope.description},
         {"expiry", expiry == store::never ? Json() : Json(enforce::in_seconds(expiry))}});
  }
  return listing;
}

Result<Json> queue_view(const enforce::ApprovalService& approval_service,
                        const enforce::Labels& labels) {
  Json requests = Json::array();
  for (const enforce::ApprovalRequest& request : TRY(approval_service.waiting()))
    requests.push_back(card_of(request));
  Json grants = grants_json(TRY(approval_service.approvals.grants()));
  Json readers = TRY(private_readers(labels));
  return Json{{"requests", std::move(requests)},
              {"grants", std::move(grants)},
              {"readers", std::move(readers)}};
}

void omit_known(Json& view, const Json& known) {
  for (Json& request : view["requests"]) {
    const Json digest = member(request, "seal");
    if (std::count(known.begin(), known.end(), digest) > 0)
      request = Json::object({{"seal", digest}, {"exited", member(request, "exited")}});
  }
}

Result<> dismiss_requests(const Json& seals, const enforce::ApprovalService& approval_service) {
  for (const enforce::ApprovalRequest& request : TRY(approval_service.waiting())) {
    if (std::count(seals.begin(), seals.end(), digest_of(request)) > 0)
      TRY(approval_service.dismiss(request));
  }
  return {};
}

Result<Json> answer_request(const Json& input, const enforce::ApprovalService& approval_service) {
  if (!member(input, "approves").is_boolean()) {
    return fail(ErrorKind::usage, "an answer has to say whether it approves");
  }
  const std::vector<enforce::ApprovalRequest> requests = TRY(approval_service.waiting());
  const auto shown = std::ranges::find(requests, string_at(input, "seal"), digest_of);
  if (shown == requests.end()) {
    return fail(ErrorKind::not_found,
                "this request has been answered, has changed or has expired since it was shown");
  }
  enforce::ApprovalResponse response{
      .approves = member(input, "approves") == true,
      .extent = enforce::grant_extent_named(string_at(input, "scope")),
      .confirmation = enforce::text_at(input, "typed"),
      .is_for_askers_only = member(input, "only_asker") == true};
  const std::string_view grant = string_at(input, "grant");
  if (grant == "hour") response.granted_until = enforce::system_time() + std::chrono::hours(1);
  if (grant == "always") response.granted_until = store::never;
  Json grants = grants_json(TRY(approval_service.answer(*shown, std::move(response))));
  return Json{{"grants", std::move(grants)}};
}

}  // namespace hubward::console
