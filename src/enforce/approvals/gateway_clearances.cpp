#include "enforce/approvals/gateway_clearances.hpp"

#include <algorithm>
#include <map>

#include <unistd.h>

#include "base/random.hpp"
#include "base/text.hpp"
#include "enforce/policy/names.hpp"
#include "protocols/git/refspec.hpp"

namespace hubward::enforce {
namespace {

using policy::Action;
using policy::Effect;

constexpr std::string_view clearance_table = "clearances";
constexpr std::chrono::hours clearance_lifetime{1};

/// A push shows no flags on the wire, and only there is its content certain.
std::vector<Effect> effects_on_the_wire(Effect effect) {
  using enum Effect;
  if (effect == force_push || effect == mirror_push)
    return {effect, leased_push, leased_default_push, drop_commits};
  return {effect};
}

/// Whoever approves a command without knowing what it does has not approved its requests.
bool is_specific(const Action& action) {
  return action.invocation && action.effect != Effect::unknown &&
         action.effect != Effect::unreadable && !contains(action.repository, "…");
}

Clearance clearance_in(const Json& record) {
  Clearance clearance{.approver = text_at(record, "approver")};
  for (const Json& act : member(record, "approved")) {
    if (const auto effect = policy::from_name<Effect>(string_at(act, "effect"))) {
      clearance.approved.push_back({*effect, text_at(act, "repository"), text_at(act, "ref")});
    }
  }
  return clearance;
}

/// Returns the id of the run of the record's program that `chain` belongs to, or "". git's requests
/// come from its helpers, so the outermost run counts.
std::string run_in(const std::vector<Caller>& chain, const Json& record) {
  const std::int64_t agent = integer_at(record, "agent").value_or(0);
  std::string id;
  for (const Caller& process : chain) {
    if (process.process == agent) break;
    if (process.name == string_at(record, "program")) id = process.id;
  }
  const std::int64_t since = integer_at(record, "since").value_or(INT64_MAX);
  return !id.empty() && is_started_since(chain.front().process, since, agent) ? id : "";
}

}  // namespace

void GatewayClearances::issue(std::optional<std::int64_t> agent, const policy::Actions& approved,
                              std::string_view approver) const {
  std::map<const policy::Invocation*, Json> runs;
  for (const Action& action : approved) {
    if (!is_specific(action)) continue;
    const bool names_ref = action.invocation->program == "git" && action.uncertainty.empty() &&
                           action.effect != Effect::leak;
    for (const Effect effect : effects_on_the_wire(action.effect)) {
      runs[action.invocation.get()].push_back(
          {{"effect", policy::name_of(effect)},
           {"repository", action.repository},
           {"ref", names_ref ? git::short_name(action.ref) : ""}});
    }
  }
  const std::optional<Ancestor> self = Ancestor::of(getpid());
  if (!self) return;
  const store::Time now = storage_.now();
  for (const auto& [invocation, acts] : runs) {
    Json record = {{"agent", agent.value_or(self->parent)},
                   {"since", self->start_time},
                   {"program", invocation->program},
                   {"approver", approver},
                   {"approved", acts}};
    if (!agent) record["run"] = Caller::of(*self).id;
    std::ignore = storage_.store.fast_store().put(
        clearance_table, {random_hex<8>(), to_text(record), now + clearance_lifetime}, now);
  }
}

void GatewayClearances::revoke(std::int64_t agent) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  for (const store::Record& stored :
       store.list(clearance_table, now).value_or(std::vector<store::Record>())) {
    if (integer_at(parse_or_null(stored.value), "agent") == agent)
      std::ignore = store.put(clearance_table, {stored.key}, now);
  }
}

std::optional<Clearance> GatewayClearances::redeem(const policy::Actions& actions,
                                                   std::int64_t sender) const {
  store::Store& store = storage_.store.fast_store();
  const store::Time now = storage_.now();
  std::vector<store::Record> records =
      store.list(clearance_table, now).value_or(std::vector<store::Record>());
  if (records.empty()) return std::nullopt;
  const std::vector<Caller> chain = process_chain(sender);
  // A run that has a clearance already must not take that of the next run too.
  std::ranges::partition(records, [](const store::Record& stored) {
    return parse_or_null(stored.value).contains("run");
  });
  for (const store::Record& stored : records) {
    Json record = parse_or_null(stored.value);
    const std::string run = run_in(chain, record);
    Clearance clearance = clearance_in(record);
    const auto has_same_target = [&](const ApprovedAction& act) {
      return act.repository.empty() || std::ranges::any_of(actions, [&](const Action& action) {
               return policy::writes(action) &&
                      equal_ignoring_case(action.repository, act.repository);
             });
    };
    if (run.empty() || record.value("run", run) != run ||
        std::ranges::none_of(clearance.approved, has_same_target))
      continue;
    record["run"] = run;
    if (store.compare_and_swap(clearance_table, stored.value,
                               {stored.key, to_text(record), now + clearance_lifetime},
                               now) != true)
      continue;
    clearance.covers_method = std::ranges::any_of(actions, [&](const Action& action) {
      return changes_github(action.effect) &&
             std::ranges::count(clearance.approved, action.effect, &ApprovedAction::effect) > 0;
    });
    return clearance;
  }
  return std::nullopt;
}

}  // namespace hubward::enforce
