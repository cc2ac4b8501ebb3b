// Resolves a remote's name or an address to repositories, in the format of `Action::repository`.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

/// The set holds every possible repository. "" stands for one that cannot be determined.
using Repositories = std::set<std::string>;

enum class Direction : std::uint8_t { fetch, push };

class Remotes {
 public:
  Remotes(Classifier& classifier, GitSettings& settings);

  [[nodiscard]] std::vector<std::string> names() const;
  /// Returns whether the remote exists regardless of which earlier commands have run.
  [[nodiscard]] bool is_certain(const std::string& name) const;

  /// The result is never empty.
  [[nodiscard]] Repositories pushed_to(const std::string& remote) const;
  /// The result is empty if there is no such remote. `relative` is appended to its address.
  [[nodiscard]] Repositories fetched_from(const std::string& remote,
                                          std::string_view relative = {}) const;
  [[nodiscard]] Repositories cloned_from(std::string_view address) const;

 private:
  struct Remote {
    std::vector<std::string> urls;
    std::vector<std::string> push_urls;
    bool is_url_certain = false;
    bool is_push_url_certain = false;
  };

  struct Rewrite {
    std::string_view from;
    std::string_view to;
    Direction direction = Direction::fetch;
    bool is_certain = false;
  };

  [[nodiscard]] Repositories repos_at(std::string_view address, Direction direction,
                                      const Path& folder) const;
  [[nodiscard]] std::string rewritten(std::string_view address, Direction direction,
                                      bool only_if_certain) const;

  Classifier& classifier_;
  /// git resolves a relative address from this folder.
  Path top_;
  bool is_folder_guessed_;
  std::map<std::string, Remote> remotes_;
  std::vector<Rewrite> rewrites_;
};

/// Returns the remotes that a command may use if it names none.
std::set<std::string> default_remotes(GitSettings& settings, Direction direction);

/// Returns the tracking refs of the branch's upstream.
std::vector<std::string> upstreams_of(GitSettings& settings, const std::string& branch);

/// Returns the remotes of the group that `remotes.NAME` defines, if any.
std::set<std::string> members_of_group(GitSettings& settings, const std::string& name);

/// A repository is on the configured host if it has the form `owner/name`.
bool is_on_github(std::string_view repository);

/// Returns the default folder name for a clone of `address`.
std::string folder_for(std::string_view address);

/// `branch` is "" for the remote's default.
void remember_clone(Classifier& classifier, std::string_view address, std::string_view folder,
                    const std::string& remote, std::string branch = {});

}  // namespace hubward::guard::programs
