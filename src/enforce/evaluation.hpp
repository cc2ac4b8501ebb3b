// Evaluation is the first half of enforcement: it applies the rules, and has no side effects.
#pragma once

#include <string>
#include <vector>

#include "enforce/derived_actions.hpp"
#include "enforce/policy/policy.hpp"
#include "enforce/request.hpp"
#include "enforce/rule_set.hpp"
#include "enforce/session.hpp"

namespace hubward::enforce {

/// `policy_result` points into `actions`, so an evaluation can be moved but not copied.
struct Evaluation {
  /// The request's actions come first, and then the derived ones.
  policy::Actions actions;
  policy::PolicyResult policy_result;
  /// `read` is what this request reads. `sources` adds what the session has read before.
  std::vector<Source> read;
  std::vector<Source> sources;
  /// A leak depends on the visibility of these repositories, and the cache has nothing recent.
  std::vector<std::string> unresolved;
  /// GitHub has said this about the actions that rules ask about.
  std::vector<Inspection> inspections;

  Evaluation() = default;
  Evaluation(Evaluation&&) = default;
  Evaluation& operator=(Evaluation&&) = default;
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;
  ~Evaluation() = default;
};

struct Evaluator {
  const RuleSet& rule_set;
  const RepoInfoCache& repo_info;
  const Labels& labels;
  const policy::RepoFilter& repo_filter;
  const policy::RepoFilter& write_filter;
  const policy::SiteFilter& site_filter;
  policy::Grouping grouping = policy::Grouping::by_owner;
  const Redactor& redactor;

  /// Adds `further` to the request's actions. Fails if the session's labels cannot be read.
  Result<Evaluation> evaluate(const Session& session, const Request& request,
                              const policy::Actions& further = {}) const;
};

}  // namespace hubward::enforce
