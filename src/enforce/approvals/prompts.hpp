// A request in words. Whatever the agent or other people wrote is set off line by line, so that it
// cannot pass for hubward's own.
#pragma once

#include <string>

#include "base/files.hpp"
#include "enforce/approvals/approval_request.hpp"

namespace hubward::enforce {

struct Layout {
  /// Details beyond so many bytes are left to `hubward approve`.
  std::size_t room = std::string::npos;
  /// The width of the screen; 0 if it is not known.
  std::size_t columns = 0;
};

/// Such as "merge_pull_request on o/r", in one line.
std::string title_of(const ApprovalRequest& request);

/// Such as "codex:4021 and claude:77".
std::string askers_of(const ApprovalRequest& request);

/// Whom an answer would cover, such as "every agent on this machine".
std::string covered_by(const ApprovalRequest& request, bool is_for_askers_only);

/// For a push: the command that allows such pushes permanently, as a sentence; otherwise "".
std::string offer_for_good(const ApprovalRequest& request);

/// Why it is held, with the overlap of each leak.
std::string grounds_of(const ApprovalRequest& request, Layout layout = {});

/// Whether it can be undone, and what would happen, as paragraphs to append; "" if the subject says
/// it all.
std::string details_of(const ApprovalRequest& request, Layout layout = {});

/// All that a person needs to answer.
std::string prompt_for(const ApprovalRequest& request, Layout layout = {});

/// What "from now on" would allow, or "" if nothing can be granted.
std::string grantable_in(const ApprovalRequest& request, bool grants_kind = false);

/// The lines for `[rules]` that would let it pass; "" if the administrator's rules hold it.
std::string settings_lines_for(const ApprovalRequest& request);

/// For the agent: how the request gets its answer.
std::string next_step_for(const ApprovalRequest& request, const Path& settings_file);

}  // namespace hubward::enforce
