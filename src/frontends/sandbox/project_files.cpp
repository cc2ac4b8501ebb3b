#include "frontends/sandbox/project_files.hpp"

#include <algorithm>

#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.hpp"
#include "frontends/sandbox/git/nested_repositories.hpp"
#include "frontends/sandbox/system_files.hpp"

namespace hubward::sandbox {
namespace {

std::vector<std::string> names_in(const Path& folder) {
  return list_folder(folder).value_or(std::vector<std::string>());
}

Path target_of(const Path& path) {
  std::error_code not_a_link;
  return std::filesystem::read_symlink(path, not_a_link);
}

/// A server's entry, or the agent's own variables, may hold a secret.
Result<> mask_settings(const Path& file, Layout& layout) {
  const Path real = resolved(file);
  if (!layout.view.shows(real) ||
      (file.extension() != ".json" && file.extension() != ".toml" && file.filename() != ".env"))
    return {};
  const std::string text = read_file(real, 4_MiB).value_or("");
  const std::string masked = layout.secrets.mask_secrets(text);
  return masked == text ? Result<>() : layout.view.replace(real, masked);
}

}  // namespace

Result<std::unique_ptr<ProjectFiles>> ProjectFiles::protect(Layout& layout,
                                                            const git::Config& git_config,
                                                            const agents::Agent* agent,
                                                            const Path& scratch) {
  const Project& project = layout.project;
  TRY(create_folders(project.lasting_folder));
  auto files = std::make_unique<ProjectFiles>(
      layout, TRY(lock_folder(project.lasting_folder, LockMode::shared,
                              Deadline(std::chrono::seconds(10)))));
  const std::string_view hooks = git::last_value(git_config, "core.hookspath");
  for (const Path& root : project.roots) {
    if (!is_directory(std::filesystem::symlink_status(root / ".git")))
      layout.view.protect(root / ".git");
    if (!hooks.empty())
      TRY(files->protect_hooks(
          hooks.starts_with('~') ? layout.runtime.folders.resolve(hooks) : root / hooks, root));
    TRY(files->protect_agent_settings(root, agent));
    for (const std::string& name : names_in(root)) {
      if (name.starts_with(".env") || name == ".npmrc")
        TRY(mask_tokens_in(root / name, layout.view, layout.secrets));
    }
  }
  for (const Path& folder : project.git_folders)
    TRY(files->add_git_folder(folder,
                              scratch / "git" / std::to_string(files->git_folders_.size())));
  std::ignore = clock_gettime(CLOCK_REALTIME_COARSE, &files->start_);
  return files;
}

/// Removing a mount point would unprotect the project's other sessions, so the last one does it.
ProjectFiles::~ProjectFiles() {
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) return;
  for (Path path : reserved_) {
    while (resolved(path) == path && std::ranges::count(layout_.project.roots, path) == 0 &&
           rmdir(path.c_str()) == 0)
      path = path.parent_path();
  }
}

Result<> ProjectFiles::add_git_folder(const Path& folder, const Path& copy) {
  View& view = layout_.view;
  const GitFolderSync& sync = *git_folders_.emplace_back(TRY(
      GitFolderSync::create(folder, copy, layout_.runtime.environment, layout_.runtime.redactor)));
  for (const Path& shared : sync.shared) {
    const Path repository = (folder / shared).parent_path();
    if (shared.filename() != "objects") continue;
    for (const std::string& name : names_in(repository / "hooks")) {
      if (const Path hook = resolved(repository / "hooks" / name); !is_below(hook, folder))
        view.protect(hook);
    }
    for (const auto& [key, value] :
         git::parse_config(read_file(repository / "config", 4_MiB).value_or(""))) {
      if (key == "core.worktree") view.protect(repository / value / ".git");
      if (key.starts_with("include") && !is_below(resolved(repository / value), folder))
        protect_path((repository / value).lexically_normal(), false);
    }
  }
  view.show_at(folder, copy, Access::writable);
  for (const Path& shared : sync.shared) view.show(folder / shared, Access::writable);
  return {};
}

Result<> ProjectFiles::protect_hooks(const Path& folder, const Path& root) {
  const Path real = resolved(folder);
  const auto holds = [&](const Path& git_folder) { return is_below(real, git_folder); };
  if (real == root || std::ranges::any_of(layout_.project.git_folders, holds)) return {};
  // husky keeps the hooks beside `_`, which it writes anew on each `npm install`.
  const bool is_generated = real.filename() == "_" && layout_.view.is_writable(real);
  if (is_generated) protect_path(real.parent_path(), true);
  protect_path(folder.lexically_normal(), true);
  for (const std::string& name : names_in(real)) layout_.view.protect(real / name);
  if (!is_generated || !is_present(real)) return {};
  TRY(layout_.view.add_temporary(real));
  std::error_code ignored;
  std::filesystem::copy(
      real, layout_.view.backing_of(real),
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::copy_symlinks,
      ignored);
  return {};
}

Result<> ProjectFiles::protect_agent_settings(const Path& root, const agents::Agent* running) {
  for (const agents::Agent* agent : agents::all_agents()) {
    if (agent->installation == nullptr) continue;
    // An empty folder is in the way of `git clean -x`, so only the user's agents get one.
    const bool is_installed =
        agent == running ||
        is_present(agent->installation->files(layout_.runtime.environment).folder);
    for (std::string_view name : split(agent->installation->sandbox.in_project, ' ')) {
      const bool is_folder = consume_suffix(name, "/");
      for (const Path& folder : std::set{root, layout_.project.directory}) {
        protect_path(folder / name, is_folder && is_installed);
        TRY(mask_settings(folder / name, layout_));
        for (const std::string& file : names_in(folder / name))
          TRY(mask_settings(folder / name / file, layout_));
      }
    }
  }
  // Claude Code makes its work trees here.
  layout_.view.show(root / ".claude/worktrees", Access::writable);
  return {};
}

void ProjectFiles::protect_path(const Path& path, bool reserves) {
  View& view = layout_.view;
  if (!view.is_writable(resolved(path.parent_path()))) return;
  if (reserves && resolved(path) == path && names_in(path).empty()) {
    if (const Result<SafeFolder> root = SafeFolder::open("/");
        root && root->create_subfolder(path.relative_path())) {
      reserved_.push_back(path);
      layout_.ignored +=
          "\n/" + path.lexically_relative(layout_.project.root_of(path)).native() + '/';
    }
  }
  if (!is_present(path) || !target_of(path).empty()) unprotected_.emplace(path, target_of(path));
  view.protect(path);
}

void ProjectFiles::sync(Duration timeout, int wake) {
  std::vector<pollfd> waits = {{wake, POLLIN, 0}};
  for (const auto& folder : git_folders_) waits.push_back({folder->changes(), POLLIN, 0});
  if (poll(waits.data(), waits.size(), static_cast<int>(timeout.count())) <= 0) return;
  for (std::size_t index = 0; index < git_folders_.size(); ++index) {
    if (waits[index + 1].revents != 0) git_folders_[index]->sync_changes();
  }
}

std::vector<Path> ProjectFiles::finish() {
  std::vector<Path> moved = clean_nested_repositories(layout_.project, start_);
  for (const auto& [path, target] : unprotected_) {
    const bool is_planted = is_present(path) && (target.empty() || target_of(path) != target);
    // If a folder above it has become a symlink, it is the symlink that has to go.
    Path planted = path;
    while (is_planted && resolved(planted.parent_path()) != planted.parent_path())
      planted = planted.parent_path();
    if (is_planted && set_aside(planted)) moved.push_back(planted);
  }
  for (const auto& folder : git_folders_) folder->finish();
  return moved;
}

std::vector<std::string> ProjectFiles::withheld_from_git() const {
  std::vector<std::string> all;
  for (const auto& folder : git_folders_)
    std::ranges::copy(folder->withheld(), std::back_inserter(all));
  return all;
}

}  // namespace hubward::sandbox
