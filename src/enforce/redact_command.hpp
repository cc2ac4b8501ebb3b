#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"

namespace hubward::enforce {

/// Redacts shell text. Beside the secrets that `redactor` knows by their format, it removes those
/// that only their position reveals: the password in a URL, an `Authorization:` header, and the
/// value after a name such as `API_TOKEN=` or `--password`.
std::string redacted_command(std::string_view text, const Redactor& redactor);

}  // namespace hubward::enforce
