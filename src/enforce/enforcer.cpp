#include "enforce/enforcer.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "enforce/holds.hpp"
#include "git/address.hpp"

namespace hubward::enforce {
namespace {

/// An answer is to the reasons that were shown. One that has come up since needs another.
bool covers(const Request& request, const std::vector<Hold>& holds) {
  return std::ranges::all_of(holds, [&](const Hold& hold) {
    return std::ranges::count(request.holds, hold.key, &Hold::key) > 0;
  });
}

}  // namespace

policy::Reach reach_in(const config::Settings& settings) {
  policy::Reach reach{.denied = settings.denied_repositories};
  for (const config::Settings* layer : {&settings, settings.floor.get()}) {
    if (layer == nullptr || layer->allowed_repositories.empty()) continue;
    reach.allowed.push_back(layer->allowed_repositories);
  }
  return reach;
}

Enforcer::Enforcer(Memory memory, const config::Settings& settings, const Rulebook& book,
                   const Redactor& redactor, std::string tracker, const Tenancy& tenancy)
    : memory_(std::move(memory)),
      atlas_memory_{tenancy.atlas != nullptr ? *tenancy.atlas : memory_.store, memory_.now},
      tenant_(tenancy.caller != nullptr ? *tenancy.caller : Caller()),
      book_(book),
      redactor_(redactor),
      reach_(reach_in(settings)),
      grouping_(settings.audience == "owner" ? policy::Grouping::by_owner
                                             : policy::Grouping::by_repository),
      rates_{settings.max_issues_per_hour, std::move(tracker), settings.writes_per_minute,
             settings.writes_per_hour},
      atlas_(atlas_memory_, git::host_of(settings.host)),
      approvals_(memory_, std::chrono::ceil<std::chrono::seconds>(settings.approval_lifetime)),
      journal_(memory_, settings.undo_lifetime) {
  if (!tenancy.repositories.empty()) reach_.allowed.push_back(tenancy.repositories);
}

Result<Assessment> Enforcer::assess(policy::Actions actions, const Case& at_hand) const {
  const Knowledge knowledge{atlas_, at_hand.look_up, reach_, grouping_, redactor_};
  const bool is_seen = std::ranges::any_of(actions, is_visible);
  const bool is_of_tool = !actions.empty() && actions.front().means == policy::Means::tool;
  Assessment assessment;
  assessment.actions = std::move(actions);
  assessment.caps = policy::rate_caps_for(assessment.actions, rates_);
  for (policy::RateCap& cap : assessment.caps) cap.key += tenant_.id;
  // A tool's reads are labelled by what they turn out to give.
  if (is_seen || !is_of_tool) assessment.read = sources_of(assessment.actions, knowledge);
  const Result<std::vector<Source>> labels =
      is_seen ? sources_read(at_hand) : std::vector<Source>();
  if (is_seen && labels) {
    assessment.sources = *labels;
    std::ranges::copy(assessment.read, std::back_inserter(assessment.sources));
  }
  std::ranges::move(consequences_of(assessment.actions, assessment.sources, knowledge),
                    std::back_inserter(assessment.actions));
  assessment.ruling = policy::judge(assessment.actions, book_.rules, at_hand.facts,
                                    is_of_tool ? policy::Bypass::none : book_.bypass);
  // No label could lift a denial, and its own reason tells more.
  if (!labels && assessment.ruling.decision != policy::Decision::deny) return fail(labels.error());
  return assessment;
}

/// One whose visibility could not be told at the time may have turned out to be public.
Result<std::vector<Source>> Enforcer::sources_read(const Case& at_hand) const {
  std::vector<Source> sources = TRY(labels_.of(at_hand.caller()));
  for (policy::Audience& source : sources) {
    if (source.visibility == policy::Visibility::unknown &&
        source.key == atlas_.key_of(source.name)) {
      source = atlas_.audience_of(source.name, at_hand.look_up);
    }
  }
  return sources;
}

Result<Admission> Enforcer::admit(const Assessment& assessment, const Case& at_hand,
                                  const std::function<Proposal()>& propose) const {
  Admission admission;
  std::optional<Request> approved;
  if (assessment.ruling.decision == policy::Decision::ask) {
    approved = TRY(seek_approval(assessment, at_hand, propose(), admission));
    if (admission.held) return admission;
  }
  // In this order, a full cap does not cost the approval.
  const Result<> counted = take_slots(assessment.caps, admission);
  const Result<bool> is_ours = counted && approved ? approvals_.remove(*approved) : true;
  if (counted && is_ours == true) return admission;
  withdraw(admission);
  TRY(counted);
  TRY(is_ours);
  return admit(assessment, at_hand, propose);  // Another call has just used it.
}

Result<std::optional<Request>> Enforcer::seek_approval(const Assessment& assessment,
                                                       const Case& at_hand,
                                                       const Proposal& proposal,
                                                       Admission& admission) const {
  std::vector<Hold> open;
  for (Hold& hold : holds_of(assessment, proposal, atlas_, redactor_)) {
    restrict_grants(hold, proposal);
    if (const std::optional<Grant> grant = TRY(approvals_.grant_for(hold))) {
      admission.approver = "grant " + grant->id;
    } else {
      open.push_back(std::move(hold));
    }
  }
  if (open.empty()) return std::nullopt;

  const std::string digest = digest_of(proposal);
  std::optional<Request> earlier = TRY(approvals_.find(digest));
  if (earlier && earlier->status == Status::approved && covers(*earlier, open)) {
    admission.approver = earlier->approver;
    admission.request = earlier->id;
    return earlier;
  }
  admission.approver.clear();
  if (earlier && (earlier->status == Status::rejected || covers(*earlier, open))) {
    admission.held = std::move(earlier);
    return std::nullopt;
  }
  Request request = request_for(assessment, proposal, std::move(open), redactor_);
  request.digest = digest;
  request.to_be_typed = proposal.to_be_typed;
  request.caller = at_hand.caller();
  quote_overlaps(request, assessment, labels_, redactor_);
  admission.held = TRY(approvals_.file(std::move(request), earlier));
  return std::nullopt;
}

std::string Enforcer::digest_of(const Proposal& proposal) const {
  return sha256_hex(
      to_text(Json::array({proposal.subject, proposal.project, sha256_hex(proposal.identity)})) +
      tenant_.id);
}

void Enforcer::restrict_grants(Hold& hold, const Proposal& proposal) const {
  if (!proposal.to_be_typed.empty()) hold.of_kind = {};
  if (hold.of_kind.key.empty() || tenant_.id.empty()) return;
  hold.of_kind.key += tenant_.id;
  hold.of_kind.wording += ", for " + tenant_.name;
}

Result<> Enforcer::take_slots(const std::vector<policy::RateCap>& caps,
                              Admission& admission) const {
  for (const policy::RateCap& cap : caps) admission.slots.push_back(TRY(take_slot(memory_, cap)));
  return {};
}

void Enforcer::withdraw(const Admission& admission) const {
  for (const Slot& slot : admission.slots) return_slot(memory_, slot);
}

void Enforcer::drop_request(const Proposal& proposal) const {
  const std::optional<Request> request =
      approvals_.find(digest_of(proposal)).value_or(std::nullopt);
  if (request && request->status == Status::waiting) std::ignore = approvals_.remove(*request);
}

}  // namespace hubward::enforce
