// Describes a repository to fetch from, and how git connects to it.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "base/secret.hpp"
#include "protocols/git/refs.hpp"
#include "protocols/git/runner.hpp"

namespace hubward::git {

struct Remote {
  /// This is an http(s) URL without credentials, or an absolute path.
  std::string url;
  /// This is a branch, a tag, a full ref or a commit id. "" means the default branch.
  std::string ref;
  /// Error messages cite this setting or parameter as the one that names the repository.
  std::string_view named_by = "GITHUB_REPO";
  /// The token is requested each time git starts. The function is empty for a local path.
  std::function<Result<Secret>(const Deadline&)> token;
  /// git needs these variables: proxies and CA certificates, or HOME for a local path.
  Environment variables;
  std::chrono::seconds stall_timeout{60};

  [[nodiscard]] bool is_local() const { return url.starts_with('/'); }
};

struct Head {
  std::string commit;
  /// This is the remote's `ref`, or else its default branch, or "HEAD" if that is detached.
  std::string branch;
  /// Pass this to `fetch`.
  std::string source = "HEAD";
};

/// Resolves the remote's `ref`. A branch takes precedence over a tag of the same name.
Result<Head> read_head(const Runner& git, const Remote& remote, const Deadline& deadline);

/// Fetches `source`, which is a full ref or a commit id, into `ref` without history.
Result<> fetch(const Runner& git, const Remote& remote, std::string_view source,
               std::string_view ref, const Deadline& deadline, const Notify& progress);

}  // namespace hubward::git
