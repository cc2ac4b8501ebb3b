// The one step between knowing what a request would do and doing it, for every door: the policy,
// then approvals and rate caps.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "enforce/approvals.hpp"
#include "enforce/consequences.hpp"
#include "enforce/journal.hpp"
#include "enforce/passes.hpp"
#include "enforce/rulebook.hpp"
#include "enforce/tally.hpp"
#include "policy/policy.hpp"
#include "policy/rate_cap.hpp"

namespace hubward::enforce {

/// What a door brings. Finding the caller takes time, so it is asked for only if it matters.
struct Case {
  std::function<const Caller&()> caller;
  policy::Facts facts;
  Lookup look_up;
};

/// `ruling` points into `actions`, so this can be moved but not copied.
struct Assessment {
  /// The door's, and then their consequences.
  policy::Actions actions;
  policy::Ruling ruling;
  /// What the actions themselves read, and all that the caller has read with that.
  std::vector<Source> read;
  std::vector<Source> sources;
  std::vector<policy::RateCap> caps;

  Assessment() = default;
  Assessment(Assessment&&) = default;
  Assessment& operator=(Assessment&&) = default;
  Assessment(const Assessment&) = delete;
  Assessment& operator=(const Assessment&) = delete;
  ~Assessment() = default;
};

/// How to put a case to a person.
struct Proposal {
  /// A tool's name, or a command.
  std::string subject;
  /// For a command, the checkout or else the folder that it runs in. "" for a tool.
  std::string project;
  /// All that makes it this call and no other.
  std::string identity;
  /// What would happen. It may take a request to tell, so it is asked only for a new request.
  std::function<std::string()> details;
  /// What the person has to type, or "". No grant covers such a case.
  std::string to_be_typed;
  /// For a tool: whether and how far it can be undone.
  std::string undoing;
};

struct Admission {
  /// If it may not go ahead: the request that waits, or was rejected.
  std::optional<Request> held;
  /// Otherwise, if it needed approval: whose it has, and for which request.
  std::string approver;
  std::string request;
  /// Its places under the rate caps.
  std::vector<Slot> slots;
};

policy::Reach reach_in(const config::Settings& settings);

/// What sets one caller of a shared server apart from the others.
struct Tenancy {
  /// Its approvals, grants and rate caps are its own. Null on one machine, where they are shared.
  const Caller* caller = nullptr;
  /// A further allow-list, unless it is empty.
  config::Names repositories;
  /// For what is learnt of repositories, in place of the usual store.
  state::Store* atlas = nullptr;
};

class Enforcer {
 public:
  /// `tracker` is the repository on which new issues are capped, or "".
  Enforcer(Memory memory, const config::Settings& settings, const Rulebook& book,
           const Redactor& redactor, std::string tracker, const Tenancy& tenancy = {});
  Enforcer(const Enforcer&) = delete;
  Enforcer& operator=(const Enforcer&) = delete;
  ~Enforcer() = default;

  /// Changes nothing. Fails if it cannot be told what the caller has read.
  Result<Assessment> assess(policy::Actions actions, const Case& at_hand) const;

  /// For an assessment that is no denial. It uses up an approval, and counts the actions against
  /// their caps before they run, so that neither a race nor a crash can exceed one. `propose` is
  /// called only if a rule asks.
  Result<Admission> admit(const Assessment& assessment, const Case& at_hand,
                          const std::function<Proposal()>& propose) const;

  /// Gives back the slots of actions that are known not to have happened.
  void withdraw(const Admission& admission) const;

  /// Takes a waiting request off the queue, since it has been settled elsewhere.
  void drop_request(const Proposal& proposal) const;

  [[nodiscard]] state::Time now() const { return memory_.now(); }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] const Labels& labels() const { return labels_; }
  [[nodiscard]] const Approvals& approvals() const { return approvals_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] Passes passes() const { return Passes(memory_); }
  [[nodiscard]] const policy::Reach& reach() const { return reach_; }

 private:
  Result<std::vector<Source>> sources_read(const Case& at_hand) const;
  /// Fills in `admission`, and gives the approved request that is to be used up, if there is one.
  Result<std::optional<Request>> seek_approval(const Assessment& assessment, const Case& at_hand,
                                               const Proposal& proposal,
                                               Admission& admission) const;
  [[nodiscard]] std::string digest_of(const Proposal& proposal) const;
  void restrict_grants(Hold& hold, const Proposal& proposal) const;
  Result<> take_slots(const std::vector<policy::RateCap>& caps, Admission& admission) const;

  Memory memory_;
  Memory atlas_memory_;
  /// Nobody, on one machine.
  Caller tenant_;
  const Rulebook& book_;
  const Redactor& redactor_;
  policy::Reach reach_;
  policy::Grouping grouping_;
  policy::Rates rates_;
  Atlas atlas_;
  Labels labels_{memory_};
  Approvals approvals_;
  Journal journal_;
};

}  // namespace hubward::enforce
