// How gh's releases are named, and what their checksum files say.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace hubward::gh_download {

/// One system and processor, as the names of gh's archives spell them.
struct Platform {
  std::string_view name;
  std::string_view extension;

  /// From what `uname -s` and `uname -m` print.
  static Result<Platform> of(std::string_view system, std::string_view machine);
  static Result<Platform> of_this_machine();
};

struct Release {
  /// Without the `v` of its tag.
  std::string version;
  Platform platform;

  [[nodiscard]] std::string checksum_file() const;
  [[nodiscard]] std::string archive() const;
  /// The program's path within the archive.
  [[nodiscard]] std::string program() const;
};

/// Takes `2.60.1` or `v2.60.1-pre.0`. The outcome has no `v`, and is safe in a URL's path.
Result<std::string> parse_version(std::string_view text);

/// The SHA-256, in lower case, that the output of sha256sum gives for `name`.
Result<std::string> checksum_of(std::string_view name, std::string_view checksums);

}  // namespace hubward::gh_download
