// A large body is kept on disk while it is judged, since nothing may be sent on before that.
#pragma once

#include "base/stream_scanner.hpp"
#include "frontends/gateway/call.hpp"
#include "protocols/git/scratch_folder.hpp"

namespace hubward::gateway {

/// GitHub's own limit for a release's file is 2 GiB, and for an LFS object at most 5 GiB.
inline constexpr std::size_t max_upload_bytes = 5120_MiB;

class Spool {
 public:
  /// Writes the request's body to a file, and scans it for secrets.
  static Result<Spool> receive(Call& call);

  [[nodiscard]] Path file() const { return folder_->path() / "body"; }
  /// Returns an action for the worst secret that was found, if any was.
  [[nodiscard]] policy::Actions secret_actions(const std::string& repository) const;
  /// Returns a hash of the content, or a random text if the file cannot be read.
  [[nodiscard]] std::string digest() const;

  std::size_t size = 0;

 private:
  std::unique_ptr<git::ScratchFolder> folder_;
  std::vector<FoundSecret> secrets_;
};

}  // namespace hubward::gateway
