#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.hpp"
#include "base/result.hpp"
#include "base/secret.hpp"

namespace hubward::github {

/// In order of precedence.
inline constexpr auto token_variables =
    std::to_array<std::string_view>({"GITHUB_PERSONAL_ACCESS_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"});

struct Credential {
  /// Empty if there is none: public repositories can still be read.
  Secret token;
  /// Where it came from, for messages.
  std::string origin;

  static Result<Credential> find(const Environment& environment);
};

/// What to redact: the value of every token variable, used or not, and the proxy's password.
std::vector<Secret> secrets_in(const Environment& environment);

}  // namespace hubward::github
