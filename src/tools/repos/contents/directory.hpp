#pragma once

#include "tools/api/line_window.hpp"
#include "tools/repos/contents/location.hpp"

namespace hubward::tools::contents {

/// Returns the directory's entries as an array. `range` counts each entry as a line.
Result<api::Reply> list_directory(const github::Api& github, const Entry& directory,
                                  const LineRange& range);

}  // namespace hubward::tools::contents
