#pragma once

#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/result.hpp"
#include "base/secret.hpp"

namespace hubward::github {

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
