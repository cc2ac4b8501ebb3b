#include "frontends/sandbox/git/nested_repositories.hpp"

#include <algorithm>
#include <array>

#include <dirent.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/word_list.hpp"
#include "frontends/sandbox/git/settings.hpp"
#include "frontends/sandbox/set_aside.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {
namespace {

/// The user's editor shares the system's limit on watches.
constexpr std::size_t max_watched_folders = 8000;
constexpr std::uint32_t new_names = IN_CREATE | IN_MOVED_TO;
/// A write through a hard link or a mapping makes no event, so the candidates are also polled.
constexpr Duration poll_interval{250};
/// Searching for what is not watched takes at most this share of a core.
constexpr int search_cost_divisor = 200;

/// Whatever is in node_modules is code from the sandbox anyway.
constexpr std::string_view unsearched_name = "node_modules";

/// A clone of a folder has such a remote. A push runs that folder's hooks, which are cleaned too.
bool is_remote_within(const Project& project, const git::ConfigEntry& entry) {
  if (!entry.key.starts_with("remote.") || !entry.key.ends_with(".url") ||
      !entry.value.starts_with('/'))
    return false;
  const Path folder = resolved(entry.value);
  return std::ranges::any_of(project.roots, std::bind_front(is_below, folder)) &&
         std::ranges::count(folder, unsearched_name) == 0;
}

}  // namespace

void NestedRepositories::watch(ChangeWatcher& watcher, const std::stop_token& stop, int wake) {
  using Clock = std::chrono::steady_clock;
  watcher_ = &watcher;
  stop_ = stop;
  is_all_watched_ = false;
  for (Clock::time_point next_search; !stop.stop_requested();) {
    if (const Clock::time_point now = Clock::now(); !is_all_watched_ && now >= next_search) {
      is_all_watched_ = true;
      search_project();
      next_search = now + (Clock::now() - now) * search_cost_divisor;
    }
    clean_candidates();
    std::array<pollfd, 2> waits = {{{wake, POLLIN, 0}, {watcher.descriptor(), POLLIN, 0}}};
    poll(waits.data(), waits.size(), static_cast<int>(poll_interval.count()));
    if (waits[1].revents == 0) continue;
    for (const ChangeWatcher::Change& change : watcher.take_changes()) notice(change);
  }
}

void NestedRepositories::finish() {
  watcher_ = nullptr;
  stop_ = {};
  search_project();
  clean_candidates();
}

void NestedRepositories::search_project() {
  for (const Path& root : project_.roots) {
    const auto is_around = [&](const Path& other) {
      return other != root && is_below(root, other);
    };
    if (std::ranges::any_of(project_.roots, is_around)) continue;
    if (const Result<SafeFolder> folder = SafeFolder::open(root)) search(*folder, root);
  }
}

void NestedRepositories::search(const SafeFolder& folder, const Path& path, bool descends) {
  if (stop_.stop_requested()) return;
  if (access(folder.path().c_str(), R_OK | X_OK) != 0 && is_new(folder, "")) restore_access(folder);
  if (watcher_ != nullptr && descends &&
      (watcher_->size() >= max_watched_folders || !watcher_->watch(folder, path, new_names)))
    is_all_watched_ = false;
  std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.path().c_str()), closedir);
  if (!listing) return;
  std::vector<std::string> subfolders;
  int signs = 0;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
  while (const dirent* entry = readdir(listing.get())) {
    const std::string_view name = std::data(entry->d_name);
    const bool is_folder = entry->d_type == DT_DIR ||
                           (entry->d_type == DT_UNKNOWN && S_ISDIR(folder.status(name).st_mode));
    if (name == "objects" || name == "refs") ++signs;
    if (name == "commondir") signs += 2;
    if (name == ".git" && !is_folder) pointers_.insert(path);
    if (is_folder && descends && !is_among(name, ". ..")) subfolders.emplace_back(name);
  }
  listing.reset();
  if (signs >= 2) repositories_.insert(path);
  for (const std::string& name : subfolders) {
    if (!is_searched(path / name)) continue;
    if (const Result<SafeFolder> below = folder.subfolder(name)) search(*below, path / name);
  }
}

void NestedRepositories::notice(const ChangeWatcher::Change& change) {
  if ((change.mask & IN_Q_OVERFLOW) != 0) is_all_watched_ = false;
  const bool is_sign = is_among(change.name, ".git objects refs commondir");
  const bool is_folder = (change.mask & IN_ISDIR) != 0 && is_searched(change.folder / change.name);
  if (!is_sign && !is_folder) return;
  const Result<SafeFolder> folder = SafeFolder::open(change.folder);
  if (!folder) return;
  if (is_sign) search(*folder, change.folder, false);
  if (!is_folder) return;
  if (const Result<SafeFolder> below = folder->subfolder(change.name))
    search(*below, change.folder / change.name);
}

/// A test suite may need repositories with hooks, in a folder that the user has named.
bool NestedRepositories::is_searched(const Path& folder) const {
  return folder.filename() != unsearched_name &&
         std::ranges::count(project_.git_folders, folder) == 0 &&
         (watcher_ == nullptr || std::ranges::count(project_.further_writable, folder) == 0);
}

void NestedRepositories::clean_candidates() {
  std::erase_if(repositories_, [&](const Path& path) {
    const Result<SafeFolder> folder = SafeFolder::open(path);
    if (folder) clean_repository(*folder, path);
    return !folder;
  });
  std::erase_if(pointers_, [&](const Path& path) {
    const Result<SafeFolder> folder = SafeFolder::open(path);
    if (folder && is_new(*folder, ".git") && is_foreign_pointer(path / ".git"))
      move(*folder, path / ".git");
    return !folder;
  });
}

/// A program cannot set a file's change time.
bool NestedRepositories::is_new(const SafeFolder& folder, const std::string& name) const {
  const timespec changed = folder.status(name).st_ctim;
  return std::pair(changed.tv_sec, changed.tv_nsec) >= std::pair(start_.tv_sec, start_.tv_nsec);
}

void NestedRepositories::move(const SafeFolder& folder, const Path& path) {
  if (std::optional<std::string> name = set_aside(folder, path.filename()))
    renamed.emplace(path, *std::move(name));
}

/// A work tree or a submodule has a file that names its git folder.
bool NestedRepositories::is_foreign_pointer(const Path& file) const {
  const std::optional<git::GitFolder> target = git::open_git_folder(file);
  if (!target) return false;
  const Path git_dir = resolved(target->git_dir);
  const auto owns = [&](const Path& folder) {
    return git_dir.parent_path() == folder / "worktrees" || is_below(git_dir, folder / "modules");
  };
  const auto holds = std::bind_front(is_below, git_dir);
  const bool is_cleaned = std::ranges::any_of(project_.roots, holds) &&
                          std::ranges::none_of(project_.git_folders, holds) &&
                          std::ranges::count(git_dir, unsearched_name) == 0;
  return !is_cleaned && std::ranges::none_of(project_.git_folders, owns);
}

void NestedRepositories::clean_repository(const SafeFolder& folder, const Path& path) {
  if (access(folder.path().c_str(), X_OK) != 0 && is_new(folder, "")) restore_access(folder);
  if (is_new(folder, "commondir")) {
    // git creates the file before it writes to it.
    const std::string text = folder.read("commondir", 1_KiB).value_or("?");
    if (text != "../..\n" && (!text.empty() || watcher_ == nullptr))
      move(folder, path / "commondir");
  }
  for (const std::string name : {"config", "config.worktree"}) {
    if (is_new(folder, name) && !S_ISDIR(folder.status(name).st_mode))
      clean_settings(folder, path / name);
  }
  const Result<SafeFolder> hooks = folder.subfolder("hooks");
  if (!hooks) {
    if (S_ISLNK(folder.status("hooks").st_mode) && is_new(folder, "hooks"))
      move(folder, path / "hooks");
    return;
  }
  if (access(hooks->path().c_str(), R_OK | X_OK) != 0) restore_access(*hooks);
  for (const Path name : hooks->list("")) {
    if (!name.has_extension() && is_new(*hooks, name)) move(*hooks, path / "hooks" / name);
  }
}

void NestedRepositories::clean_settings(const SafeFolder& folder, const Path& file) {
  const Result<std::string> text = folder.read(file.filename(), 4_MiB);
  const git::Config entries = git::parse_config(text.value_or(""));
  git::Config kept;
  std::ranges::copy_if(entries, std::back_inserter(kept), [&](const git::ConfigEntry& entry) {
    return is_harmless_setting(entry, entries) || is_remote_within(project_, entry);
  });
  const bool is_harmless = text && kept == entries;
  // A rewrite could lose an edit of the git that is running.
  if (is_harmless && watcher_ != nullptr) return;
  if (!is_harmless || kept.empty()) move(folder, file);
  // The file is written anew even so, since git might read something into it that we did not.
  if (!kept.empty())
    std::ignore = replace_file(folder.path() / file.filename(), git::format_config(kept));
}

}  // namespace hubward::sandbox
