#pragma once

#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/result.hpp"

namespace hubward::gh_download {

/// This limit applies to all of an archive's files together.
inline constexpr std::size_t max_unpacked_bytes = 256_MiB;
inline constexpr std::size_t max_archive_entries = 10'000;

/// Returns the content of the regular file `path` in a .tar.gz or, on macOS, a .zip. Nothing is
/// written to disk. Even so, any entry that could escape its folder rejects the whole archive,
/// since no genuine release has one.
Result<std::string> extract_file(std::string_view bytes, std::string_view path);

}  // namespace hubward::gh_download
