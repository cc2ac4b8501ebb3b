#pragma once

#include "tools/issues/write.hpp"

namespace hubward::tools::issues {

/// Applies `add_labels` and `remove_labels`, which leave the other labels alone even if someone is
/// changing them. Adds a clause to `done` for each request that has succeeded.
Result<> change_labels(const WriteArgs& args, const api::Context& context,
                       std::vector<std::string>& done);

}  // namespace hubward::tools::issues
