#include "tools/workspace/git/changed_hooks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/workspace/git/hook_scanner.hpp"
#include "tools/workspace/git/programs.hpp"

namespace hubward::git {
namespace {

constexpr int max_submodule_depth = 8;
constexpr std::size_t max_scanned_folders = 500;

/// The keys whose values differ. If only their order does, which decides what wins, all of them.
std::set<std::string> differing_keys(const std::vector<ConfigEntry>& earlier,
                                     const std::vector<ConfigEntry>& now) {
  std::set<std::string> keys;
  for (const auto* entries : {&earlier, &now}) {
    for (const ConfigEntry& entry : *entries) {
      if (std::ranges::count(earlier, entry) != std::ranges::count(now, entry)) {
        keys.insert(entry.key);
      }
    }
  }
  if (keys.empty() && earlier != now) {
    for (const ConfigEntry& entry : now) keys.insert(entry.key);
  }
  return keys;
}

Result<ChangedHooks> own_changed_hooks(const WorkTree& tree, StartupFiles& startup_files) {
  HookScanner scanner(tree, tree.environment, startup_files);
  std::vector<Path> files = TRY(tree.runner().list_config({}, tree.deadline)).files;
  for (Path& file : files) file = tree.top / file;
  scanner.walk_config(files);
  scanner.walk_hooks(tree.hooks);
  if (!scanner.is_complete()) {
    return fail(ErrorKind::refused,
                fmt::format("the hooks and settings of {} span more than {} files",
                            tree.top.native(), HookScanner::max_files),
                "Ask the user to commit there.");
  }
  ChangedHooks found;
  for (const auto& [file, earlier] : scanner.changed_configs()) {
    // git itself reads what is there now, so no quirk of its syntax can hide a setting.
    std::vector<ConfigEntry> now;
    if (FileVersion::of(file)) {
      now = program_settings(
          TRY(tree.runner().list_config({"--no-includes", "--file", file}, tree.deadline)).entries);
    }
    for (const std::string& key :
         differing_keys(earlier.value_or(std::vector<ConfigEntry>()), now)) {
      found.push_back({file.lexically_normal(), key, !earlier});
    }
  }
  std::ranges::copy(scanner.changed_hooks(), std::back_inserter(found));
  return found;
}

Result<ChangedHooks> nested_changed_hooks(const WorkTree& tree, StartupFiles& startup_files,
                                          int levels_left) {
  if (levels_left < 0) {
    return fail(ErrorKind::refused,
                fmt::format("submodules nest more than {} deep", max_submodule_depth),
                "Ask the user to commit there.");
  }
  ChangedHooks found = TRY(own_changed_hooks(tree, startup_files));
  if (!found.empty()) return found;

  Environment environment = tree.environment;
  environment.unset("GIT_INDEX_FILE");
  const std::string index = TRY(tree.run({"ls-files", "--stage", "-z"}));
  for (std::string_view entry : split(index, '\0')) {
    if (!take_until(entry, '\t').starts_with("160000") || !is_present(tree.top / entry / ".git")) {
      continue;
    }
    const WorkTree submodule = TRY(WorkTree::find(tree.top / entry, environment, tree.deadline));
    if (submodule.git_dir == tree.git_dir) continue;  // Its `.git` is no repository.
    found = TRY(nested_changed_hooks(submodule, startup_files, levels_left - 1));
    if (!found.empty()) break;
  }
  return found;
}

void add_submodules(const Path& top, std::vector<Path>& folders) {
  for (const auto& [key, value] :
       parse_config(read_file(top / ".gitmodules", 1_MiB).value_or(""))) {
    if (key.ends_with(".path")) folders.push_back(top / value);
  }
}

}  // namespace

Result<ChangedHooks> find_changed_hooks(const WorkTree& tree, StartupFiles& startup_files) {
  return nested_changed_hooks(tree, startup_files, max_submodule_depth);
}

void scan_config(const Path& directory, const Environment& environment,
                 StartupFiles& startup_files) {
  HookScanner(find_git_folder(directory).value_or(GitFolder()), environment, startup_files)
      .walk_config();
}

void scan_nearby(const Path& directory, const Environment& environment, StartupFiles& startup_files,
                 const std::stop_token& stop) {
  const auto scan = [&](const GitFolder& repository) {
    HookScanner scanner(repository, environment, startup_files);
    scanner.walk_config();
    scanner.walk_hooks(scanner.likely_hooks());
  };
  const GitFolder enclosing = find_git_folder(directory).value_or(GitFolder());
  scan(enclosing);

  const Path root = enclosing.top.empty() ? directory : enclosing.top;
  std::vector<Path> folders;
  add_submodules(root, folders);
  for (const Path& parent : {root.parent_path(), directory}) {
    for (const std::string& name : list_folder(parent).value_or(StartupFiles::Names())) {
      folders.push_back(parent / name);
    }
  }
  for (std::size_t next = 0; next < std::min(folders.size(), max_scanned_folders); ++next) {
    if (stop.stop_requested()) return;
    std::optional<GitFolder> repository = open_git_folder(folders[next] / ".git");
    if (!repository || folders[next] == root) continue;
    repository->top = folders[next];
    scan(*repository);
    add_submodules(repository->top, folders);
  }
}

}  // namespace hubward::git
