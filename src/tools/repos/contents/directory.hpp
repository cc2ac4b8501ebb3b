#pragma once

#include "tools/api/line_window.hpp"
#include "tools/repos/contents/place.hpp"

namespace hubward::tools::contents {

/// The directory's entries, as an array. `range` counts them as if each were a line.
Result<api::Reply> list_directory(const github::Api& github, const Entry& directory,
                                  const LineRange& range);

}  // namespace hubward::tools::contents
