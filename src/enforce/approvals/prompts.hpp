// Formats approval requests. Whatever the agent or other people wrote is quoted line by line, so
// that it cannot be mistaken for hubward's own words.
#pragma once

#include <string>

#include "base/files.hpp"
#include "enforce/approvals/approvals.hpp"

namespace hubward::enforce {

struct Layout {
  /// Details beyond this many bytes are shown only by `hubward approve`.
  std::size_t budget = std::string::npos;
  /// The screen has this many columns; 0 means unknown.
  std::size_t columns = 0;
};

/// Returns one line such as "merge_pull_request on o/r".
std::string title_of(const ApprovalRequest& request);

/// Returns a list such as "codex:4021 and claude:77".
std::string askers_of(const ApprovalRequest& request);

/// Returns whom an answer would cover, such as "every agent on this machine".
std::string grantees_of(const ApprovalRequest& request, bool is_for_askers_only);

/// For a push, returns a sentence on how to allow such pushes permanently. Otherwise returns "".
std::string always_allow_hint(const ApprovalRequest& request);

/// A session that has read many sources has a reason for each.
inline constexpr std::size_t max_reasons_shown = 12;

/// Puts the possible leaks with no evidence last.
std::vector<ApprovalReason> telling_first(const std::vector<ApprovalReason>& reasons);

/// Lists the reasons why approval is needed, with the passages that each leak repeats.
std::string format_reasons(const ApprovalRequest& request, Layout layout = {});

/// Returns a line to append for each warning.
std::string format_warnings(const ApprovalRequest& request);

/// Returns paragraphs to append that say whether it can be undone and what would happen, or "" if
/// the subject says it all.
std::string details_of(const ApprovalRequest& request, Layout layout = {});

/// Returns everything that the user needs in order to answer.
std::string prompt_for(const ApprovalRequest& request, Layout layout = {});

/// Describes what a grant would allow, or returns "" if nothing can be granted.
std::string describe_grantable(const ApprovalRequest& request,
                               GrantExtent extent = GrantExtent::usual);

struct GrantOption {
  GrantExtent extent;
  std::string description;
};

/// Lists the distinct scopes that an answer could grant, the usual one first.
std::vector<GrantOption> grant_options(const ApprovalRequest& request);

/// Returns the lines for `[rules]` that would allow it, or "" if no setting of the user's can.
std::string settings_lines_for(const ApprovalRequest& request);

/// Tells the agent how to get the request answered.
std::string next_step_for(const ApprovalRequest& request, const Path& settings_file);

}  // namespace hubward::enforce
