// Derives further actions, such as a leak, from what is known of the repositories and the caller.
// The results are ordinary actions, so the same rules apply to them at every entry point.
#pragma once

#include <string_view>
#include <vector>

#include "base/redactor.hpp"
#include "enforce/flow/labels.hpp"
#include "enforce/flow/repo_info_cache.hpp"
#include "enforce/policy/site_filter.hpp"

namespace hubward::enforce {

struct DerivationContext {
  const RepoInfoCache& repo_info;
  const Lookup& look_up;
  const policy::RepoFilter& repo_filter;
  const policy::RepoFilter& write_filter;
  const policy::SiteFilter& site_filter;
  policy::Grouping grouping = policy::Grouping::by_owner;
  const Redactor& redactor;
  /// As in `Request`.
  bool is_relayed = false;
};

/// Returns whether other people could see what the action writes.
bool exposes_content(const policy::Action& action);

/// `sources` lists everything private that the caller has read.
policy::Actions derive_actions(const policy::Actions& actions, const std::vector<Source>& sources,
                               const DerivationContext& context);

/// Returns the effect of sending the secret that was found.
policy::Effect effect_of(const SecretMatch& finding);
/// Returns a description such as "a secret (GitHub token)", which never includes the value.
std::string describe_finding(const SecretMatch& finding);

/// Counts hubward's untrusted-text markers in the text.
std::size_t count_markers(std::string_view text);

}  // namespace hubward::enforce
