// These functions format a run's report for standard output.
#pragma once

#include "frontends/watch/polling.hpp"

namespace hubward::watch {

/// If `marks_untrusted`, other people's text is wrapped in the marker for untrusted text.
std::string markdown_report(const Findings& findings, bool marks_untrusted);
Json json_report(const Findings& findings, bool marks_untrusted);

}  // namespace hubward::watch
