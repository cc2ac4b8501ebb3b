// Finds the places in a text where a secret is customarily written, whatever stands there.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace hubward {

struct SecretPlace {
  enum class Kind : std::uint8_t {
    /// `scheme://user:VALUE@host`
    url_password,
    /// `scheme://VALUE@host`, if it is long enough for a token.
    url_user,
    /// `Authorization: Bearer VALUE`
    authorization,
    /// After a name such as `db_password`. A person may have chosen the value.
    password,
    /// After a name such as `apiKey` or `CLIENT_SECRET`. A machine has generated the value.
    token,
  };

  Kind kind;
  Span value;
  /// The name, or what follows the `@` of a URL.
  std::string_view context;
  bool is_quoted = false;
  /// Whether it is written as on a command line: `NAME=value`, `--name value`, a URL or a header.
  bool is_shell_syntax = true;
};

/// In linear time. They are in no order, and may overlap.
std::vector<SecretPlace> find_secret_places(std::string_view text);

}  // namespace hubward
