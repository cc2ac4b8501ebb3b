#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "frontends/setup/gh_download/release.hpp"
#include "frontends/setup/gh_download/release_mirror.hpp"

namespace hubward::gh_download {

/// Puts the release's program at `target` in one step, if the archive has the SHA-256 that the
/// checksum file gives. The archive is not opened before that. After a failure, `target` is as it
/// was.
Result<> install(const ReleaseMirror& site, const Release& release, const Path& target,
                 const Deadline& deadline, const Notify& progress);

}  // namespace hubward::gh_download
