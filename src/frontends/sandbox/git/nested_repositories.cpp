#include "frontends/sandbox/git/nested_repositories.hpp"

#include <algorithm>

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "base/word_list.hpp"
#include "frontends/sandbox/git/settings.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {
namespace {

class Cleaner {
 public:
  Cleaner(const Project& project, const timespec& start) : project_(project), start_(start) {}

  void search(const std::string& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
    if (!listing) return;
    std::vector<std::string> subfolders;
    int signs = 0;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing.
    while (const dirent* entry = readdir(listing.get())) {
      const std::string_view name = std::data(entry->d_name);
      const bool is_folder =
          entry->d_type == DT_DIR ||
          (entry->d_type == DT_UNKNOWN && S_ISDIR(status_of(Path(folder) / name).st_mode));
      if (name == "objects" || name == "refs") ++signs;
      if (name == "commondir") signs += 2;
      if (name == ".git" && !is_folder) check_pointer(Path(folder) / name);
      // Whatever is in node_modules is code from the sandbox anyway.
      if (is_folder && !is_among(name, ". .. node_modules"))
        subfolders.push_back(fmt::format("{}/{}", folder, name));
    }
    if (signs >= 2) clean(folder);
    for (const std::string& subfolder : subfolders) {
      if (!is_synced(subfolder)) search(subfolder);
    }
  }

  std::vector<Path> moved;

 private:
  static struct stat status_of(const Path& path) {
    struct stat status{};
    lstat(path.c_str(), &status);
    return status;
  }

  /// A program cannot set a file's change time.
  [[nodiscard]] bool is_new(const Path& path) const {
    const timespec changed = status_of(path).st_ctim;
    return std::pair(changed.tv_sec, changed.tv_nsec) >= std::pair(start_.tv_sec, start_.tv_nsec);
  }

  [[nodiscard]] bool is_synced(std::string_view folder) const {
    return std::ranges::count(project_.git_folders, folder, &Path::native) > 0;
  }

  void move(const Path& path) {
    if (set_aside(path)) moved.push_back(path);
  }

  /// A work tree or a submodule has a file that names its git folder.
  void check_pointer(const Path& file) {
    const std::optional<git::GitFolder> target =
        is_new(file) ? git::open_git_folder(file) : std::nullopt;
    if (!target) return;
    const Path git_dir = resolved(target->git_dir);
    const auto owns = [&](const Path& folder) {
      return git_dir.parent_path() == folder / "worktrees" || is_below(git_dir, folder / "modules");
    };
    const auto holds = [&](const Path& root) { return is_below(git_dir, root); };
    const auto is_inside = [&](const Path& folder) { return is_below(git_dir, folder); };
    const bool is_cleaned = std::ranges::any_of(project_.roots, holds) &&
                            std::ranges::none_of(project_.git_folders, is_inside) &&
                            std::ranges::count(git_dir, "node_modules") == 0;
    if (!is_cleaned && std::ranges::none_of(project_.git_folders, owns)) move(file);
  }

  void clean(const Path& folder) {
    if (is_new(folder / "commondir") &&
        read_file(folder / "commondir", 1_KiB).value_or("") != "../..\n")
      move(folder / "commondir");
    for (const Path& file : {folder / "config", folder / "config.worktree"}) {
      if (is_new(file) && !S_ISDIR(status_of(file).st_mode)) clean_settings(file);
    }
    const Path hooks = folder / "hooks";
    if (S_ISLNK(status_of(hooks).st_mode)) {
      if (is_new(hooks)) move(hooks);
      return;
    }
    for (const Path name : list_folder(hooks).value_or(std::vector<std::string>())) {
      if (!name.has_extension() && is_new(hooks / name)) move(hooks / name);
    }
  }

  void clean_settings(const Path& file) {
    const git::Config entries = git::parse_config(read_file(file, 4_MiB).value_or(""));
    git::Config kept;
    std::ranges::copy_if(entries, std::back_inserter(kept), [&](const git::ConfigEntry& entry) {
      return is_harmless_setting(entry, entries);
    });
    if (kept != entries || kept.empty()) move(file);
    // The file is written anew even so, since git might read something into it that we did not.
    if (!kept.empty()) std::ignore = replace_file(file, git::format_config(kept));
  }

  const Project& project_;
  timespec start_;
};

}  // namespace

bool set_aside(const Path& path) {
  Path target = path;
  while (is_present(target)) target += set_aside_suffix;
  return target != path && rename(path.c_str(), target.c_str()) == 0;
}

std::vector<Path> clean_nested_repositories(const Project& project, const timespec& start) {
  Cleaner cleaner(project, start);
  for (const Path& root : project.roots) {
    const auto is_around = [&](const Path& other) {
      return other != root && is_below(root, other);
    };
    if (std::ranges::none_of(project.roots, is_around)) cleaner.search(root);
  }
  return std::move(cleaner.moved);
}

}  // namespace hubward::sandbox
