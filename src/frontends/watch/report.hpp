// These functions format a run's report for standard output.
#pragma once

#include "frontends/watch/polling.hpp"

namespace hubward::watch {

/// If `marks_untrusted`, other people's text is wrapped in the marker for untrusted text.
std::string markdown_report(const Findings& findings, bool marks_untrusted);
Json json_report(const Findings& findings, bool marks_untrusted);

/// Returns a text such as "3 changes, 1 error".
std::string summarize_counts(std::size_t changes, std::size_t errors);

}  // namespace hubward::watch
