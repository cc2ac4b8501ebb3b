// A sandbox can make a repository anywhere in the project, whose settings and hooks would run when
// the user's prompt, editor or `git status` looks there. This class sets them aside.
#pragma once

#include <ctime>
#include <set>
#include <stop_token>

#include "frontends/sandbox/change_watcher.hpp"
#include "frontends/sandbox/project.hpp"

namespace hubward::sandbox {

class NestedRepositories {
 public:
  /// Only what changes from `start` on is set aside.
  NestedRepositories(Project project, const timespec& start)
      : project_(std::move(project)), start_(start) {}

  /// Cleans repositories as they appear and change, until the stop makes `wake` readable.
  void watch(ChangeWatcher& watcher, const std::stop_token& stop, int wake);
  /// Cleans all of them. The sandbox must have ended.
  void finish();

  /// Each path that was set aside has its new name.
  std::map<Path, std::string> renamed;

 private:
  void search_project();
  void search(const SafeFolder& folder, const Path& path, bool descends = true);
  void notice(const ChangeWatcher::Change& change);
  void clean_candidates();
  void clean_repository(const SafeFolder& folder, const Path& path);
  void clean_settings(const SafeFolder& folder, const Path& file);
  [[nodiscard]] bool is_foreign_pointer(const Path& file) const;
  [[nodiscard]] bool is_searched(const Path& folder) const;
  [[nodiscard]] bool is_new(const SafeFolder& folder, const std::string& name) const;
  void move(const SafeFolder& folder, const Path& path);

  Project project_;
  timespec start_;
  /// The watcher is null once the sandbox has ended.
  ChangeWatcher* watcher_ = nullptr;
  std::stop_token stop_;
  bool is_all_watched_ = true;
  /// These folders look like git folders, or have a file `.git`.
  std::set<Path> repositories_;
  std::set<Path> pointers_;
};

}  // namespace hubward::sandbox
