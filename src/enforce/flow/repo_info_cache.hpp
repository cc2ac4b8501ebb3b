// Caches repository metadata. The tools and `hubward look-up` add to it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "enforce/policy/flow.hpp"
#include "enforce/policy/repo_filter.hpp"
#include "enforce/storage.hpp"

namespace hubward::enforce {

struct RepoInfo {
  /// The name is the current `owner/name`, which after a rename differs from the one requested.
  std::string name;
  policy::Visibility visibility = policy::Visibility::unknown;
  /// The id is 0 if only the visibility is known.
  std::int64_t id = 0;
  /// This account controls who can see it. For a user's private fork, it is the parent's owner.
  std::string access_owner;
  std::string default_branch;
  bool can_push = false;
  store::Time fetched_at;
};

/// Returns what is known of the repository with this name, if anything.
using Lookup = std::function<std::optional<RepoInfo>(std::string_view name)>;

/// Returns whether the target is `owner/name`, and not an account, a path or on another host.
bool is_repository_name(std::string_view target);

class RepoInfoCache {
 public:
  RepoInfoCache(const Storage& storage, std::string host)
      : storage_(storage), host_(std::move(host)) {}

  /// Returns the configured GitHub host, in the form of `git::host_of`.
  [[nodiscard]] const std::string& host() const { return host_; }
  /// Returns a key that includes the host and ignores letter case.
  [[nodiscard]] std::string key_of(std::string_view target) const;

  /// Returns an entry of any age. An unreadable store counts as empty.
  [[nodiscard]] std::optional<RepoInfo> get(std::string_view name) const;
  /// Returns whether the entry was fetched within the last day.
  [[nodiscard]] bool is_recent(const RepoInfo& repository) const;
  void put(std::string_view name, const RepoInfo& repository) const;

  [[nodiscard]] std::optional<bool> get_push_access(std::string_view repository,
                                                    std::string_view login) const;
  void put_push_access(std::string_view repository, std::string_view login, bool can_push,
                       store::Time expiry) const;

  /// Returns who can see `target`, which is as `Action::repository`. A `stated` visibility wins.
  [[nodiscard]] policy::Audience audience_of(std::string_view target, const Lookup& look_up,
                                             policy::Visibility stated = {}) const;

 private:
  const Storage& storage_;
  std::string host_;
};

/// Returns whether a repository's current name passes the filter. The deny-list also blocks it
/// under any name that it once had.
bool is_allowed_current_name(std::string_view name, const policy::RepoFilter& repo_filter,
                             const Lookup& look_up);

/// Returns whether a target passes the filter, both as written and after following a rename.
bool is_allowed_repo(std::string_view target, const policy::RepoFilter& repo_filter,
                     const Lookup& look_up);

}  // namespace hubward::enforce
