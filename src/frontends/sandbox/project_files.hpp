// The project is writable, apart from what git or an agent would run from it outside.
#pragma once

#include <ctime>
#include <memory>

#include "frontends/agents/agents.hpp"
#include "frontends/sandbox/folder_copy.hpp"
#include "frontends/sandbox/git/folder_sync.hpp"

namespace hubward::sandbox {

class ProjectFiles {
 public:
  /// Call this when all else has been added, since it takes back what other parts made writable.
  static Result<std::unique_ptr<ProjectFiles>> protect(Layout& layout,
                                                       const git::Config& git_config,
                                                       const agents::Agent* agent,
                                                       const Scratch& scratch);
  ProjectFiles(Layout& layout, const Scratch& scratch, Descriptor lock)
      : layout_(layout), scratch_(scratch), lock_(std::move(lock)) {}
  ProjectFiles(const ProjectFiles&) = delete;
  ProjectFiles& operator=(const ProjectFiles&) = delete;
  ~ProjectFiles();

  /// Waits until git changes something, `timeout` passes or `wake` is readable, and carries the
  /// changes across.
  void sync(Duration timeout, int wake);
  /// Call this when the sandbox has ended. Returns notes on what the user does not get as it was
  /// written.
  std::vector<std::string> finish();

 private:
  Result<> add_git_folder(const Path& folder);
  Result<> protect_hooks(const Path& folder, const Path& root);
  Result<> protect_agent_settings(const Path& folder, const agents::Agent* running);
  /// `reserves` makes an empty folder if none is there, so that the sandbox cannot.
  Result<> protect_path(const Path& path, bool reserves = false);
  Result<> mask(const Path& file, std::string (SecretFilter::*filter)(std::string_view));
  void ignore(const Path& path);
  [[nodiscard]] std::vector<Path> set_aside_planted() const;
  /// Returns the new paths of the work trees that were made in a temporary folder.
  [[nodiscard]] std::vector<Path> keep_stray_work_trees() const;

  Layout& layout_;
  const Scratch& scratch_;
  /// Each session in the project has this lock, shared.
  Descriptor lock_;
  std::vector<std::unique_ptr<GitFolderSync>> git_folders_;
  std::vector<FolderCopy> copies_;
  std::vector<Path> reserved_;
  /// Nothing could be mounted on these paths. Each was absent, or a symlink with this target.
  std::map<Path, Path> unprotected_;
  timespec start_{};
};

}  // namespace hubward::sandbox
