// A request in words. Whatever the agent or other people wrote is set off line by line, so that it
// cannot pass for hubward's own.
#pragma once

#include <string>

#include "base/files.hpp"
#include "enforce/request.hpp"

namespace hubward::enforce {

struct Layout {
  /// Details beyond so many bytes are left to `hubward approve`.
  std::size_t room = std::string::npos;
  /// The width of the screen; 0 if it is not known.
  std::size_t columns = 0;
};

/// Such as "merge_pull_request on o/r", in one line.
std::string title_of(const Request& request);

/// Why it is held, with the overlap of each leak.
std::string grounds_of(const Request& request, Layout layout = {});

/// Whether it can be undone, and what would happen, as paragraphs to append; "" if the subject says
/// it all.
std::string details_of(const Request& request, Layout layout = {});

/// All that a person needs to answer.
std::string prompt_for(const Request& request, Layout layout = {});

/// What "from now on" would allow, or "" if nothing can be granted.
std::string grantable_in(const Request& request, bool grants_kind = false);

/// The lines for `[rules]` that would let it pass; "" if the administrator's rules hold it.
std::string settings_lines_for(const Request& request);

/// For the agent: how the request gets its answer.
std::string way_forward(const Request& request, const Path& settings_file);

}  // namespace hubward::enforce
