// The project is writable, apart from what git or an agent would run from it outside.
#pragma once

#include <ctime>
#include <memory>

#include "frontends/agents/agents.hpp"
#include "frontends/sandbox/git/folder_sync.hpp"
#include "frontends/sandbox/layout.hpp"

namespace hubward::sandbox {

class ProjectFiles {
 public:
  /// Call this when all else has been added, since it takes back what other parts made writable.
  static Result<std::unique_ptr<ProjectFiles>> protect(Layout& layout,
                                                       const git::Config& git_config,
                                                       const agents::Agent* agent,
                                                       const Path& scratch);
  ProjectFiles(Layout& layout, Descriptor lock) : layout_(layout), lock_(std::move(lock)) {}
  ProjectFiles(const ProjectFiles&) = delete;
  ProjectFiles& operator=(const ProjectFiles&) = delete;
  ~ProjectFiles();

  /// Waits until git changes something, `timeout` passes or `wake` is readable, and carries the
  /// changes across.
  void sync(Duration timeout, int wake);
  /// Call this when the sandbox has ended. Returns the paths that were set aside.
  std::vector<Path> finish();
  [[nodiscard]] std::vector<std::string> withheld_from_git() const;

 private:
  Result<> add_git_folder(const Path& folder, const Path& copy);
  Result<> protect_hooks(const Path& folder, const Path& root);
  Result<> protect_agent_settings(const Path& root, const agents::Agent* running);
  /// `reserves` makes an empty folder if none is there, so that the sandbox cannot.
  void protect_path(const Path& path, bool reserves);

  Layout& layout_;
  /// Each session in the project has this lock, shared.
  Descriptor lock_;
  std::vector<std::unique_ptr<GitFolderSync>> git_folders_;
  std::vector<Path> reserved_;
  /// Each of these could not be made read-only. It was absent, or a symlink with this target.
  std::map<Path, Path> unprotected_;
  timespec start_{};
};

}  // namespace hubward::sandbox
