// Walks the files that decide which programs git runs in one checkout, and compares them with the
// baseline, which learns them on the way. It only reads files.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "tools/workspace/git/inspection.hpp"

namespace hubward::git {

class HookScanner {
 public:
  /// A file of settings that was written to, which may well be harmless.
  struct Rewritten {
    Path file;
    /// Its settings that ran programs at the start; empty if they are not known.
    std::optional<std::vector<ConfigEntry>> earlier;
  };

  HookScanner(const GitFolder& repository, const Environment& environment, StartupFiles& baseline);

  /// The usual files of settings, `more` of them, and what all these include and run.
  void walk_settings(const std::vector<Path>& more = {});
  /// Call it after `walk_settings`.
  void walk_hooks(const Path& folder);

  /// Where the hooks were at the start, as far as can be told without git.
  [[nodiscard]] const Path& likely_hooks() const { return likely_hooks_; }

  [[nodiscard]] const std::vector<Rewritten>& rewritten() const { return rewritten_; }
  [[nodiscard]] const ChangedHooks& changed_hooks() const { return changed_hooks_; }
  /// False if there were too many files to look at.
  [[nodiscard]] bool is_complete() const { return seen_.size() <= most_files; }

  static constexpr std::size_t most_files = 2000;

 private:
  void settings_file(const Path& file);
  void hook_folder(const Path& folder, int levels_left);
  /// `may_be_old` is false if its folder was not the same at the start.
  void program(const Path& file, bool may_be_old);
  void follow(std::string_view script, const std::vector<Path>& own_folders);

  bool is_a_copy(const Path& file, const Version& version);
  bool visit_once(const Path& path);
  [[nodiscard]] Path setting_as_path(std::string_view value, const Path& base) const;

  const GitFolder& repository_;
  const Environment& environment_;
  StartupFiles& baseline_;
  Path home_;
  Path config_home_;
  Path likely_hooks_;
  std::vector<Path> templates_;
  std::set<Path> seen_;
  std::vector<Rewritten> rewritten_;
  ChangedHooks changed_hooks_;
};

}  // namespace hubward::git
