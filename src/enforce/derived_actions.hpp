// What follows from some actions, given what is known of their repositories and of their caller.
// Each consequence is an action too, so that the same rules meet it at every door.
#pragma once

#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "enforce/flow/labels.hpp"
#include "enforce/flow/repo_info_cache.hpp"

namespace hubward::enforce {

struct DerivationContext {
  const RepoInfoCache& repo_info;
  const Lookup& look_up;
  const policy::RepoFilter& reach;
  policy::Grouping grouping = policy::Grouping::by_owner;
  const Redactor& redactor;
};

/// Whether other people could see what the action does.
bool is_visible(const policy::Action& action);

/// `sources` are all that the caller has read.
policy::Actions derive_actions(const policy::Actions& actions, const std::vector<Source>& sources,
                               const DerivationContext& knowledge);

/// What it is to send a secret that has been found.
policy::Effect effect_of(const Finding& finding);
/// Such as "a secret (GitHub token)". It never holds the value.
std::string in_words(const Finding& finding);

/// How many of hubward's marks around other people's text it holds.
std::size_t count_markers(std::string_view text);

}  // namespace hubward::enforce
