#include "frontends/sandbox/protected_paths.hpp"

#include <fcntl.h>
#include <sys/inotify.h>

#include "frontends/sandbox/remount.hpp"
#include "frontends/sandbox/set_aside.hpp"
#include "frontends/sandbox/view.hpp"

namespace hubward::sandbox {
namespace {

Path target_of(const Path& path) {
  std::error_code not_a_link;
  return std::filesystem::read_symlink(path, not_a_link);
}

ino_t inode_at(const Path& path) {
  struct stat status{};
  lstat(path.c_str(), &status);
  return status.st_ino;
}

Descriptor hold(const Path& path) {
  return Descriptor(open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
}

}  // namespace

void ProtectedPaths::add_unmounted(const Path& path, bool is_in_use) {
  unmounted_.push_back({path, target_of(path), is_in_use});
  if (is_in_use) watch_above(path);
}

void ProtectedPaths::add_mounted(const Path& path) {
  mounted_[path] = {hold(path), inode_at(path)};
  watch_above(path);
}

void ProtectedPaths::watch_above(const Path& path) {
  for (Path above = path.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (const Result<SafeFolder> folder = SafeFolder::open(above)) {
      watcher_.watch(*folder, above, IN_CREATE | IN_MOVED_TO);
      return;
    }
  }
}

bool ProtectedPaths::set_aside_if_planted(const Unmounted& entry) {
  if (!is_present(entry.path) || (!entry.target.empty() && target_of(entry.path) == entry.target))
    return false;
  // If a folder above it has become a symlink, it is the symlink that has to go.
  Path planted = entry.path;
  while (resolved(planted.parent_path()) != planted.parent_path()) planted = planted.parent_path();
  const Result<SafeFolder> parent = SafeFolder::open(planted.parent_path());
  std::optional<std::string> name = parent ? set_aside(*parent, planted.filename()) : std::nullopt;
  if (name) renamed.emplace(planted, *name);
  return name.has_value();
}

std::vector<Path> ProtectedPaths::check(const Descriptor& mount_namespace) {
  watcher_.take_changes();
  for (auto& [path, mounted] : mounted_) {
    const ino_t inode = inode_at(path);
    if (inode == 0 || inode == mounted.inode) continue;
    mounted = {hold(path), inode};
    std::ignore = remount_read_only(mount_namespace, path);
    replaced.insert(path);
  }
  std::vector<Path> moved;
  for (const Unmounted& entry : unmounted_) {
    if (!entry.is_in_use) continue;
    watch_above(entry.path);
    if (set_aside_if_planted(entry)) moved.push_back(entry.path);
  }
  return moved;
}

void ProtectedPaths::finish() {
  for (const Unmounted& entry : unmounted_) set_aside_if_planted(entry);
}

}  // namespace hubward::sandbox
