// The tokens of a GitHub App's installation, each of which lasts an hour.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// They are narrowed to the repositories in reach, and to reading if that is all they are for.
std::unique_ptr<Source> app_source(const SourceContext& context);

}  // namespace hubward::credentials
