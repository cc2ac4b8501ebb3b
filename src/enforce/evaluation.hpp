// The first half of enforcing: from a request to what the rules say. Nothing is changed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enforce/derived_actions.hpp"
#include "enforce/policy/policy.hpp"
#include "enforce/request.hpp"
#include "enforce/rule_set.hpp"
#include "enforce/session.hpp"

namespace hubward::enforce {

/// `ruling` points into `actions`, so this can be moved but not copied.
struct Evaluation {
  /// The request's, and then their consequences.
  policy::Actions actions;
  policy::PolicyResult ruling;
  /// What the request itself reads, and all that the session has read with that.
  std::vector<Source> read;
  std::vector<Source> sources;
  /// The repositories on whose visibility a leak depends, and of which nothing recent is known.
  std::vector<std::string> in_doubt;

  Evaluation() = default;
  Evaluation(Evaluation&&) = default;
  Evaluation& operator=(Evaluation&&) = default;
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;
  ~Evaluation() = default;
};

struct Evaluator {
  const RuleSet& book;
  const RepoInfoCache& repo_info;
  const Labels& labels;
  const policy::RepoFilter& reach;
  policy::Grouping grouping = policy::Grouping::by_owner;
  const Redactor& redactor;

  /// `further` joins the request's actions. Fails if it cannot be told what the session has read.
  Result<Evaluation> assess(const Session& session, const Request& request,
                            const policy::Actions& further = {}) const;
};

}  // namespace hubward::enforce
