#pragma once

#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "base/result.hpp"
#include "frontends/setup/gh_download/release.hpp"
#include "protocols/github/http.hpp"

namespace hubward::gh_download {

inline constexpr std::string_view gh_releases = "https://github.com/cli/cli/releases";
inline constexpr std::size_t max_download_bytes = 100_MiB;

/// This class reads a repository's releases on github.com, or a mirror with the same paths. It
/// sends no token, and requires https except on loopback.
class ReleaseMirror {
 public:
  static Result<ReleaseMirror> at(std::string_view address, github::Http& http);

  /// Follows the `latest` redirect, which unlike the API has no quota for others to use up.
  Result<std::string> latest_version(const Deadline& deadline) const;

  /// Returns the release's program, if the archive has the SHA-256 that the checksum file gives.
  /// The archive is not opened before that check.
  Result<std::string> download_program(const Release& release, const Deadline& deadline,
                                       const Notify& progress) const;

 private:
  ReleaseMirror(github::Url root, github::Http& http) : root_(std::move(root)), http_(&http) {}

  Result<std::string> download(std::string_view version, std::string_view file,
                               const Deadline& deadline, const Notify& progress) const;
  [[nodiscard]] github::Url url_for(std::string_view path) const;
  Result<github::HttpReply> get(const github::Url& url, const Deadline& deadline,
                                github::BodySink overflow = {}) const;

  github::Url root_;
  github::Http* http_;
};

}  // namespace hubward::gh_download
