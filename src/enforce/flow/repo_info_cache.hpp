// What hubward has learnt of repositories. The tools and `hubward look-up` add to it.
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
  /// `owner/name` as it is now, which after a rename is not the name that was asked for.
  std::string name;
  policy::Visibility visibility = policy::Visibility::unknown;
  /// 0 if only its visibility has been learnt.
  std::int64_t id = 0;
  /// The account that decides who can see it. For a person's private fork, that is its parent's.
  std::string keeper;
  std::string default_branch;
  bool can_push = false;
  store::Time learnt;
};

/// What is known of the repository with this name, if anything.
using Lookup = std::function<std::optional<RepoInfo>(std::string_view name)>;

/// Whether it has the form `owner/name`, rather than being an account, a path or elsewhere.
bool is_repository_name(std::string_view place);

class RepoInfoCache {
 public:
  RepoInfoCache(const Storage& storage, std::string host)
      : storage_(storage), host_(std::move(host)) {}

  /// The configured GitHub, as `git::host_of` gives it.
  [[nodiscard]] const std::string& host() const { return host_; }
  /// Tells a place from those on other hosts, whatever its letter case.
  [[nodiscard]] std::string key_of(std::string_view place) const;

  /// However long ago it was learnt. A store that cannot be read knows nothing.
  [[nodiscard]] std::optional<RepoInfo> recall(std::string_view name) const;
  /// Whether it was learnt within the last day.
  [[nodiscard]] bool is_recent(const RepoInfo& repository) const;
  void learn(std::string_view name, const RepoInfo& repository) const;

  [[nodiscard]] std::optional<bool> recall_pusher(std::string_view repository,
                                                  std::string_view login) const;
  void learn_pusher(std::string_view repository, std::string_view login, bool can_push,
                    store::Time expiry) const;

  /// Who can see a place, which is as an action's `repository`. A `stated` visibility goes first.
  [[nodiscard]] policy::Audience audience_of(std::string_view place, const Lookup& look_up,
                                             policy::Visibility stated = {}) const;

 private:
  const Storage& storage_;
  std::string host_;
};

/// Whether a repository, by the name that it has now, is in reach. The deny-list binds it by any
/// name that it once had, too.
bool is_in_reach_now(std::string_view name, const policy::RepoFilter& reach, const Lookup& look_up);

/// Whether a place is in reach, both as it was typed and where that leads.
bool is_in_reach(std::string_view place, const policy::RepoFilter& reach, const Lookup& look_up);

}  // namespace hubward::enforce
