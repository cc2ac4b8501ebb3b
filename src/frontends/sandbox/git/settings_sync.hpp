// Keeps a repository's settings alike on both sides of a sandbox. The sandbox sees no credential,
// and only harmless changes leave it.
#pragma once

#include <map>
#include <set>

#include "frontends/sandbox/git/settings.hpp"
#include "frontends/sandbox/safe_folder.hpp"

namespace hubward::sandbox {

class SettingsSync {
 public:
  SettingsSync(Path git_folder, const Environment& environment, const Redactor& redactor);

  /// Merges the changes of both sides to `file`, which is relative to the git folder. Returns what
  /// the file in the sandbox has to hold, if that is not `inside`.
  std::optional<std::string> merge(const Path& file, std::string_view inside,
                                   const SafeFolder& outside);
  /// Call this once the sandbox has the text that `merge` returned.
  void confirm_import(const Path& file) { last_[file] = std::move(proposed_); }

  /// The sandbox has changed these keys, and the changes did not leave it.
  std::set<std::string> withheld;

 private:
  [[nodiscard]] bool may_change(const Path& file, const std::string& key, const git::Config& inside,
                                const git::Config& outside) const;
  Result<> store(const Path& file, const std::string& key, const std::vector<std::string>& values,
                 bool replaces) const;

  Path git_folder_;
  git::Runner git_;
  const Redactor& redactor_;
  /// Each side had these entries after the last merge.
  struct Merged {
    git::Config inside;
    git::Config outside;
  };
  std::map<Path, Merged> last_;
  Merged proposed_;
  /// The sandbox has added these remotes' addresses, so it may also change them.
  std::set<std::pair<Path, std::string>> own_addresses_;
};

}  // namespace hubward::sandbox
