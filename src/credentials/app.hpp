// Provides the tokens of a GitHub App's installation, each of which lasts an hour.
#pragma once

#include "credentials/source.hpp"

namespace hubward::credentials {

/// The tokens are limited to the allowed repositories, and to reading if they serve no writes.
std::unique_ptr<Source> app_source(const SourceContext& context);

}  // namespace hubward::credentials
