#pragma once

#include <string>
#include <string_view>

#include "base/redactor.hpp"

namespace hubward::enforce {

/// Redacts shell text. Beside what `redactor` knows by its shape, it takes out what only its place
/// gives away: the password in a URL, an `Authorization:` header, and the value after a name such
/// as `API_TOKEN=` or `--password`.
std::string redacted_command(std::string_view text, const Redactor& redactor);

}  // namespace hubward::enforce
