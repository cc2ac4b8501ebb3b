// A repository to fetch from, and how git is to reach it.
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
  /// An http(s) URL without credentials, or an absolute path.
  std::string url;
  /// A branch, a tag, a ref in full or a commit's id. Empty for the default branch.
  std::string ref;
  /// The setting or parameter that names the repository, for advice.
  std::string_view named_by = "GITHUB_REPO";
  /// Asked each time that git is started. Unset for a local path.
  std::function<Result<Secret>(const Deadline&)> token;
  /// Variables that git needs on the way: proxies and authorities, or HOME for a local path.
  Environment variables;
  /// How long a transfer may stand still.
  std::chrono::seconds patience{60};

  [[nodiscard]] bool is_local() const { return url.starts_with('/'); }
};

struct Head {
  std::string commit;
  /// The remote's `ref`, or else its default branch; "HEAD" if it is on none.
  std::string branch;
  /// What to fetch.
  std::string source = "HEAD";
};

/// Where the remote's `ref` stands now. A branch goes before a tag of the same name.
Result<Head> read_head(const Runner& git, const Remote& remote, const Deadline& deadline);

/// Fetches `source`, which is a ref in full or a commit's id, without history into `ref`.
Result<> fetch(const Runner& git, const Remote& remote, std::string_view source,
               std::string_view ref, const Deadline& deadline, const Notify& progress);

}  // namespace hubward::git
