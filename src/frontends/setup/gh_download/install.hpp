#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "frontends/setup/gh_download/release.hpp"
#include "frontends/setup/gh_download/release_mirror.hpp"

namespace hubward::gh_download {

/// Atomically installs the release's program as `target`, if the archive has the SHA-256 that the
/// checksum file gives. The archive is not opened before that check. A failure leaves `target`
/// unchanged.
Result<> install(const ReleaseMirror& mirror, const Release& release, const Path& target,
                 const Deadline& deadline, const Notify& progress);

}  // namespace hubward::gh_download
