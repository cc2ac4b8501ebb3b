// The scanner walks the files that decide which programs git runs in one checkout, and compares
// them with `StartupFiles`, which caches them on the way. The scanner only reads files.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "tools/workspace/git/changed_hooks.hpp"

namespace hubward::git {

class HookScanner {
 public:
  /// This config file was written to after start-up, though the change may be harmless.
  struct ChangedConfig {
    Path file;
    /// `earlier` has the settings that ran programs at start-up, and is empty if they are unknown.
    std::optional<std::vector<ConfigEntry>> earlier;
  };

  HookScanner(const GitFolder& repository, const Environment& environment,
              StartupFiles& startup_files);

  /// Walks the standard config files and `more`, and everything that they include or run.
  void walk_config(const std::vector<Path>& more = {});
  /// Must be called after `walk_config`.
  void walk_hooks(const Path& folder);

  /// Returns the hooks folder at start-up, as far as that can be determined without git.
  [[nodiscard]] const Path& likely_hooks() const { return likely_hooks_; }

  [[nodiscard]] const std::vector<ChangedConfig>& changed_configs() const {
    return changed_configs_;
  }
  [[nodiscard]] const ChangedHooks& changed_hooks() const { return changed_hooks_; }
  /// Returns false if there were too many files to scan.
  [[nodiscard]] bool is_complete() const { return seen_.size() <= max_files; }

  static constexpr std::size_t max_files = 2000;

 private:
  void visit_config(const Path& file);
  void visit_hooks(const Path& folder, int levels_left);
  /// `may_predate` is false if the file's folder did not list it at start-up.
  void visit_program(const Path& file, bool may_predate);
  void follow_script(std::string_view script, const std::vector<Path>& own_folders);

  bool is_copy(const Path& file, const FileVersion& version);
  bool visit_once(const Path& path);
  [[nodiscard]] Path setting_as_path(std::string_view value, const Path& base) const;

  const GitFolder& repository_;
  const Environment& environment_;
  StartupFiles& startup_files_;
  Path home_;
  Path config_home_;
  Path likely_hooks_;
  std::vector<Path> templates_;
  std::set<Path> seen_;
  std::vector<ChangedConfig> changed_configs_;
  ChangedHooks changed_hooks_;
};

}  // namespace hubward::git
