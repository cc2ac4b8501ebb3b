// These types describe the names and checksum files of gh's releases.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward::gh_download {

/// A platform is a system and a processor, as the names of gh's archives spell them.
struct Platform {
  std::string_view name;
  std::string_view extension;

  /// Takes what `uname -s` and `uname -m` print.
  static Result<Platform> of(std::string_view system, std::string_view machine);
  static Result<Platform> of_this_machine();
};

struct Release {
  /// The version lacks the `v` of its tag.
  std::string version;
  Platform platform;

  [[nodiscard]] std::string checksum_file() const;
  [[nodiscard]] std::string archive() const;
  /// Returns the program's path within the archive.
  [[nodiscard]] std::string program() const;
};

/// Takes `2.60.1` or `v2.60.1-pre.0`. The result has no `v`, and is safe in a URL's path.
Result<std::string> parse_version(std::string_view text);

/// Returns the SHA-256, in lower case, that the output of sha256sum gives for `name`.
Result<std::string> checksum_of(std::string_view name, std::string_view checksums);

}  // namespace hubward::gh_download
