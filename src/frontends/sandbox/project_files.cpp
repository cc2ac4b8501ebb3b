#include "frontends/sandbox/project_files.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "frontends/sandbox/git/nested_repositories.hpp"

namespace hubward::sandbox {
namespace {

std::vector<std::string> names_in(const Path& folder) {
  return list_folder(folder).value_or(std::vector<std::string>());
}

Path target_of(const Path& path) {
  std::error_code not_a_link;
  return std::filesystem::read_symlink(path, not_a_link);
}

}  // namespace

Result<std::unique_ptr<ProjectFiles>> ProjectFiles::protect(Layout& layout,
                                                            const git::Config& git_config,
                                                            const agents::Agent* agent,
                                                            const Scratch& scratch) {
  const Project& project = layout.project;
  TRY(create_folders(project.lasting_folder));
  auto files =
      std::make_unique<ProjectFiles>(layout, scratch,
                                     TRY(lock_folder(project.lasting_folder, LockMode::shared,
                                                     Deadline(std::chrono::seconds(10)))));
  const std::string_view hooks = git::last_value(git_config, "core.hookspath");
  TRY(files->protect_agent_settings(project.directory, agent));
  for (const Path& root : project.roots) {
    if (!is_directory(std::filesystem::symlink_status(root / ".git")))
      layout.view.protect(root / ".git");
    if (!hooks.empty())
      TRY(files->protect_hooks(
          hooks.starts_with('~') ? layout.runtime.folders.resolve(hooks) : root / hooks, root));
    if (root != project.directory) TRY(files->protect_agent_settings(root, agent));
    for (const std::string& name : names_in(root)) {
      if (name.starts_with(".env") || name == ".npmrc")
        TRY(files->mask(root / name, &SecretFilter::mask_tokens));
    }
  }
  for (const Path& folder : project.git_folders) TRY(files->add_git_folder(folder));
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

Result<> ProjectFiles::add_git_folder(const Path& folder) {
  View& view = layout_.view;
  const Path copy = scratch_.path() / "git" / std::to_string(git_folders_.size());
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
        TRY(protect_path((repository / value).lexically_normal()));
    }
  }
  view.show_at(folder, copy, Access::writable);
  for (const Path& shared : sync.shared) view.show(folder / shared, Access::writable);
  return {};
}

Result<> ProjectFiles::protect_hooks(const Path& folder, const Path& root) {
  const Path real = resolved(folder);
  if (real == root ||
      std::ranges::any_of(layout_.project.git_folders, std::bind_front(is_below, real)))
    return {};
  // husky's hooks in `_` run the scripts of the folder above.
  if (real.filename() == "_") return protect_path(real.parent_path(), true);
  return protect_path((folder / "").lexically_normal().parent_path(), true);
}

Result<> ProjectFiles::protect_agent_settings(const Path& folder, const agents::Agent* running) {
  for (const agents::Agent* agent : agents::all_agents()) {
    if (agent->installation == nullptr) continue;
    // An empty folder is in the way of `git clean -x`, so only the user's agents get one.
    const bool is_installed =
        agent == running ||
        is_present(agent->installation->files(layout_.runtime.environment).folder);
    for (std::string_view name : split(agent->installation->sandbox.in_project, ' ')) {
      const bool is_folder = consume_suffix(name, "/");
      TRY(protect_path(folder / name, is_folder && is_installed));
      if (!is_folder) TRY(mask(folder / name, &SecretFilter::mask_secrets));
    }
  }
  return {};
}

Result<> ProjectFiles::protect_path(const Path& path, bool reserves) {
  View& view = layout_.view;
  if (!view.is_writable(resolved(path.parent_path()))) return {};
  if (reserves && resolved(path) == path && names_in(path).empty() &&
      TRY(SafeFolder::open("/")).create_subfolder(path.relative_path())) {
    reserved_.push_back(path);
    ignore(path);
  }
  if (!is_present(path) || !target_of(path).empty()) unprotected_.emplace(path, target_of(path));
  const Path real = resolved(path);
  if (!view.is_writable(real) || view.named.contains(real)) return {};
  if (std::error_code ignored; !is_directory(real, ignored)) {
    view.protect(real);
    return {};
  }
  copies_.push_back(TRY(FolderCopy::show(
      real, scratch_.path() / "copies" / std::to_string(copies_.size()), layout_)));
  return {};
}

Result<> ProjectFiles::mask(const Path& file,
                            std::string (SecretFilter::*filter)(std::string_view)) {
  const Path real = resolved(file);
  if (!layout_.view.shows(real)) return {};
  const std::string text = read_file(real, 4_MiB).value_or("");
  const std::string shown = text_to_show(real, text, (layout_.secrets.*filter)(text), layout_);
  if (shown == text) return {};
  ignore(real);
  return layout_.view.replace(real, shown);
}

void ProjectFiles::ignore(const Path& path) {
  layout_.ignored += "\n/" + path.lexically_relative(layout_.project.root_of(path)).native();
}

void ProjectFiles::sync(Duration timeout, int wake) {
  std::vector<pollfd> waits = {{wake, POLLIN, 0}};
  for (const auto& folder : git_folders_) waits.push_back({folder->changes(), POLLIN, 0});
  if (poll(waits.data(), waits.size(), static_cast<int>(timeout.count())) <= 0) return;
  for (std::size_t index = 0; index < git_folders_.size(); ++index) {
    if (waits[index + 1].revents != 0) git_folders_[index]->sync_changes();
  }
}

std::vector<Path> ProjectFiles::set_aside_planted() const {
  std::vector<Path> moved = clean_nested_repositories(layout_.project, start_);
  for (const auto& [path, target] : unprotected_) {
    const bool is_planted = is_present(path) && (target.empty() || target_of(path) != target);
    // If a folder above it has become a symlink, it is the symlink that has to go.
    Path planted = path;
    while (is_planted && resolved(planted.parent_path()) != planted.parent_path())
      planted = planted.parent_path();
    if (is_planted && set_aside(planted)) moved.push_back(planted);
  }
  return moved;
}

std::vector<Path> ProjectFiles::keep_stray_work_trees() const {
  std::vector<Path> kept;
  for (const Path& folder : layout_.project.git_folders) {
    for (const std::string& name : names_in(folder / "worktrees")) {
      const Path entry = folder / "worktrees" / name;
      const Path top = Path(trim(read_file(entry / "gitdir", 4_KiB).value_or("")))
                           .lexically_normal()
                           .parent_path();
      const Path backing = layout_.view.backing_of(top);
      if (!top.is_absolute() || top == layout_.home || !is_present(backing / ".git")) continue;
      const Result<Path> moved = scratch_.keep(backing, "worktrees" / Path(name));
      if (!moved || !SafeFolder::open(*moved)) continue;
      std::ignore = remove_tree(*moved / ".git");
      std::ignore = replace_file(*moved / ".git", "gitdir: " + entry.native() + '\n');
      std::ignore = replace_file(entry / "gitdir", (*moved / ".git\n").native());
      kept.push_back(*moved);
    }
  }
  return kept;
}

std::vector<std::string> ProjectFiles::finish() {
  const Path& directory = layout_.project.directory;
  std::vector<std::string> notes;
  for (const Path& path : set_aside_planted()) {
    const std::string name = path.lexically_proximate(directory);
    notes.push_back(
        fmt::format("{0} is new and can run programs, so it is now {0}{1}. Rename it back once you "
                    "have read it.",
                    name, set_aside_suffix));
  }
  for (const auto& folder : git_folders_) {
    folder->finish();
    if (const std::set<std::string> withheld = folder->withheld(); !withheld.empty()) {
      notes.push_back(
          "not kept, since only git settings that are known to be harmless leave the sandbox: " +
          abridged(fmt::to_string(fmt::join(withheld, ", ")), 300));
    }
  }
  for (const Path& tree : keep_stray_work_trees()) {
    clean_nested_repositories({.roots = {tree}, .git_folders = layout_.project.git_folders},
                              start_);
    notes.push_back(
        fmt::format("a work tree was made in a temporary folder. It is now {}; `git worktree move` "
                    "puts it elsewhere.",
                    tree.native()));
  }
  for (const FolderCopy& copy : copies_) {
    if (std::optional<std::string> note = copy.finish(scratch_, directory))
      notes.push_back(*std::move(note));
  }
  return notes;
}

}  // namespace hubward::sandbox
