// The project is writable, apart from what git or an agent would run from it outside.
#pragma once

#include <ctime>
#include <memory>

#include "frontends/agents/agents.hpp"
#include "frontends/sandbox/folder_copy.hpp"
#include "frontends/sandbox/git/folder_sync.hpp"
#include "frontends/sandbox/git/nested_repositories.hpp"
#include "frontends/sandbox/protected_paths.hpp"

namespace hubward::sandbox {

class ProjectFiles {
 public:
  /// Call this when all else has been added, since it takes back what other parts made writable.
  static Result<std::unique_ptr<ProjectFiles>> protect(Layout& layout,
                                                       const git::Config& git_config,
                                                       const agents::Agent* agent,
                                                       const Scratch& scratch);
  ProjectFiles(Layout& layout, const Scratch& scratch, Descriptor lock, ChangeWatcher paths,
               ChangeWatcher repositories)
      : layout_(layout),
        scratch_(scratch),
        lock_(std::move(lock)),
        paths_(std::move(paths)),
        repository_watcher_(std::move(repositories)) {}
  ProjectFiles(const ProjectFiles&) = delete;
  ProjectFiles& operator=(const ProjectFiles&) = delete;
  ~ProjectFiles() { remove_reserved(); }

  /// The sandbox's git needs these global settings.
  [[nodiscard]] git::Config git_settings() const;

  /// Waits until git changes something, `timeout` passes or `wake` is readable, and carries the
  /// changes across.
  void sync(Duration timeout, int wake, const Descriptor& mount_namespace);
  /// This may run beside `sync`, and returns once the stop makes `wake` readable.
  void watch_nested_repositories(const std::stop_token& stop, int wake);
  /// Call this when the sandbox has ended. Returns notes on what the user does not get as it was
  /// written.
  std::vector<std::string> finish();
  /// Does what is left of that if nothing is known of how the session went.
  std::vector<std::string> finish_after_kill();

 private:
  Result<> add_git_folder(const Path& folder);
  Result<> protect_hooks(const Path& folder, const Path& root);
  Result<> protect_agent_settings(const Path& folder, const agents::Agent* running);
  /// This says what becomes of a path that is absent.
  enum class IfAbsent : std::uint8_t {
    reserve,  ///< An empty folder is made, so that the sandbox cannot make one.
    watch,    ///< It is set aside when it appears.
    check_at_end,
  };
  Result<> protect_path(const Path& path, IfAbsent if_absent);
  void protect_file(const Path& file);
  void pin(const Path& file);
  std::vector<std::string> set_aside_planted();
  void remove_reserved();
  Result<> mask(const Path& file, std::string (SecretFilter::*filter)(std::string_view));
  void ignore(const Path& path);
  /// Returns the new paths of the work trees that were made in a temporary folder.
  [[nodiscard]] std::vector<Path> keep_stray_work_trees() const;

  Layout& layout_;
  const Scratch& scratch_;
  /// Each session in the project has this lock, shared.
  Descriptor lock_;
  std::vector<std::unique_ptr<GitFolderSync>> git_folders_;
  std::vector<FolderCopy> copies_;
  std::vector<Path> reserved_;
  ProtectedPaths paths_;
  ChangeWatcher repository_watcher_;
  std::unique_ptr<NestedRepositories> repositories_;
  /// Each file has the id of its committed content at the start, or "".
  std::map<Path, std::string> read_only_files_;
  /// Each work tree of the checkout has its git folder.
  std::map<Path, Path> git_dirs_;
  timespec start_{};
};

}  // namespace hubward::sandbox
