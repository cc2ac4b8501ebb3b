#include "frontends/sandbox/view.hpp"

#include <algorithm>
#include <deque>

#include <fcntl.h>
#include <fmt/format.h>

#include "frontends/sandbox/safe_folder.hpp"

namespace hubward::sandbox {
namespace {

using Kind = View::Mount::Kind;
constexpr int max_symlinks = 16;

Result<Descriptor> open_source(const Path& path) {
  return TRY(SafeFolder::open("/")).open_entry(path.relative_path(), O_PATH);
}

}  // namespace

bool is_below(const Path& path, const Path& folder) {
  return !folder.empty() && std::ranges::mismatch(path, folder).in2 == folder.end();
}

Path resolved(const Path& path) {
  std::error_code error;
  Path real = std::filesystem::weakly_canonical(path, error);
  if (error) real = path.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

std::map<Path, View::Mount>::const_iterator View::covering(const Path& path) const {
  for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
    if (const auto found = mounts_.find(folder); found != mounts_.end()) return found;
  }
  return mounts_.end();
}

bool View::shows(const Path& path) const {
  const auto found = covering(path);
  return found != mounts_.end() && found->second.kind == Kind::real;
}

bool View::is_writable(const Path& path) const {
  return shows(path) && covering(path)->second.access == Access::writable;
}

/// A mount point cannot be renamed, but the folders above it could, to put something else in its
/// place. So those become mount points too.
void View::add(const Path& path, Mount mount) {
  for (Path above = path.parent_path(); is_writable(above) && !mounts_.contains(above);
       above = above.parent_path()) {
    if (Result<Descriptor> opened = open_source(above))
      mounts_[above] = {Kind::real, Access::writable, above, *std::move(opened)};
  }
  mounts_[path] = std::move(mount);
}

void View::show(const Path& path, Access access) {
  std::deque<Path> rest(path.begin(), path.end());
  Path reached;
  for (int links = 0; !rest.empty();) {
    const Path name = std::move(rest.front());
    rest.pop_front();
    if (name.empty() || name == ".") continue;
    reached = name == ".." ? reached.parent_path() : reached / name;
    std::error_code not_a_link;
    const Path target = std::filesystem::read_symlink(reached, not_a_link);
    if (not_a_link) continue;
    if (is_writable(reached) || ++links > max_symlinks) return;
    if (!shows(reached)) mounts_[reached] = {.kind = Kind::symlink, .source = target};
    rest.insert(rest.begin(), target.begin(), target.end());
    reached = reached.parent_path();
  }
  if (shows(reached) && is_writable(reached) == (access == Access::writable)) return;
  if (Result<Descriptor> opened = open_source(reached))
    add(reached, {Kind::real, access, reached, *std::move(opened)});
}

void View::protect(const Path& path) {
  if (const Path real = resolved(path); is_writable(real)) show(real, Access::read_only);
}

void View::show_at(const Path& path, const Path& source, Access access) {
  if (Result<Descriptor> opened = open_source(source))
    add(path, {Kind::copy, access, source, *std::move(opened)});
}

Result<> View::add_temporary(const Path& path) {
  TRY(create_folders(backing_of(path)));
  show_at(path, backing_of(path), Access::writable);
  return {};
}

Result<> View::replace(const Path& path, std::string_view content) {
  const Path copy =
      scratch_ / fmt::format("replaced-{}-{}", mounts_.size(), path.filename().native());
  TRY(overwrite_file(copy, content));
  std::error_code ignored;
  std::filesystem::permissions(copy, std::filesystem::status(path, ignored).permissions(), ignored);
  show_at(path, copy, Access::read_only);
  return {};
}

View View::read_only_copy(const std::vector<Path>& folders) const {
  View copy(scratch_);
  for (const auto& [path, mount] : mounts_) {
    if (mount.kind == Kind::copy && std::ranges::any_of(folders, std::bind_front(is_below, path)))
      continue;
    copy.mounts_[path] = {mount.kind, Access::read_only, mount.source,
                          Descriptor(fcntl(mount.opened.get(), F_DUPFD_CLOEXEC, 0))};
  }
  return copy;
}

void View::hide(const Path& path) {
  const Path real = resolved(path);
  if (shows(real) && !named.contains(real) && is_present(real))
    add(real, {.kind = Kind::hidden, .source = real});
}

}  // namespace hubward::sandbox
