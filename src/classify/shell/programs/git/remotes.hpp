// Which repositories a remote's name or an address stands for, as `Action::repository` spells them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "classify/shell/programs/git/settings.hpp"

namespace hubward::guard::programs {

/// Each that is possible. "" stands for one that cannot be told.
using Repositories = std::set<std::string>;

enum class Direction : std::uint8_t { fetch, push };

class Remotes {
 public:
  Remotes(Classifier& classifier, GitSettings& settings);

  [[nodiscard]] std::vector<std::string> names() const;
  /// Whether it is there whatever the text has done.
  [[nodiscard]] bool is_certain(const std::string& name) const;

  /// Never none.
  [[nodiscard]] Repositories pushed_to(const std::string& remote) const;
  /// None if there is no such remote. `relative` goes on from its address.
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

  [[nodiscard]] Repositories at(std::string_view address, Direction direction,
                                const Path& folder) const;
  [[nodiscard]] std::string rewritten(std::string_view address, Direction direction,
                                      bool only_if_certain) const;

  Classifier& classifier_;
  /// git starts from here with a relative path.
  Path top_;
  bool is_folder_guessed_;
  std::map<std::string, Remote> remotes_;
  std::vector<Rewrite> rewrites_;
};

/// Where a command that names no remote may go.
std::set<std::string> usual_remotes(GitSettings& settings, Direction direction);

/// The tracking refs of the branch's upstream.
std::vector<std::string> upstreams_of(GitSettings& settings, const std::string& branch);

/// The remotes of the group that `remotes.NAME` defines, if any.
std::set<std::string> members_of_group(GitSettings& settings, const std::string& name);

/// Whether it is `owner/name`, and so on the configured host.
bool is_on_github(std::string_view repository);

/// The folder that a clone of `address` gets if none is named.
std::string folder_for(std::string_view address);

/// `branch` is "" for the remote's default.
void remember_clone(Classifier& classifier, std::string_view address, std::string_view folder,
                    const std::string& remote, std::string branch = {});

}  // namespace hubward::guard::programs
