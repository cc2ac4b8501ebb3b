// Finds the positions in a text where secrets are usually written, without judging the values.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace hubward {

struct SecretCandidate {
  enum class Kind : std::uint8_t {
    /// `scheme://user:VALUE@host`
    url_password,
    /// `scheme://VALUE@host`, if it is long enough for a token.
    url_user,
    /// `Authorization: Bearer VALUE`
    authorization,
    /// The value follows a name such as `db_password`, so a human may have chosen it.
    password,
    /// The value follows a name such as `apiKey` or `CLIENT_SECRET`, so it is generated.
    token,
  };

  Kind kind;
  Span value;
  /// The context is the name, or what follows the `@` of a URL.
  std::string_view context;
  bool is_quoted = false;
  /// Shell syntax is what a command line has: `NAME=value`, `--name value`, a URL or a header.
  bool is_shell_syntax = true;
};

/// Runs in linear time. The candidates are unsorted, and may overlap.
std::vector<SecretCandidate> find_secret_candidates(std::string_view text);

}  // namespace hubward
