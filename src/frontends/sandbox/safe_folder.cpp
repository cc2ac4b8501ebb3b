#include "frontends/sandbox/safe_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>

namespace hubward::sandbox {

Result<SafeFolder> SafeFolder::open(const Path& path) {
  return SafeFolder(TRY(open_file("/", O_PATH))).subfolder(path.relative_path());
}

Result<SafeFolder> SafeFolder::descend(const Path& relative, bool creates) const {
  Descriptor current(fcntl(folder_.get(), F_DUPFD_CLOEXEC, 0));
  for (const Path& name : relative) {
    if (name.empty() || name == ".") continue;
    if (name == ".." || name.is_absolute())
      return fail(ErrorKind::refused, relative.native() + " leaves its folder");
    if (creates) mkdirat(current.get(), name.c_str(), 0777);
    Descriptor next(
        openat(current.get(), name.c_str(), O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!next) return fail_with_errno("open", relative.native());
    current = std::move(next);
  }
  return SafeFolder(std::move(current));
}

Result<SafeFolder> SafeFolder::subfolder(const Path& relative) const {
  return descend(relative, false);
}

Result<SafeFolder> SafeFolder::create_subfolder(const Path& relative) const {
  return descend(relative, true);
}

struct stat SafeFolder::status(const Path& relative) const {
  struct stat found{};
  if (const Result<SafeFolder> parent = subfolder(relative.parent_path())) {
    fstatat(parent->folder_.get(), relative.filename().c_str(), &found,
            AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH);
  }
  return found;
}

Result<Descriptor> SafeFolder::open_entry(const Path& relative, int flags) const {
  const SafeFolder parent = TRY(subfolder(relative.parent_path()));
  Descriptor file =
      TRY(open_file(parent.path() / relative.filename(), flags | O_NOFOLLOW | O_NONBLOCK));
  struct stat found{};
  fstat(file.get(), &found);
  if (S_ISREG(found.st_mode) || S_ISDIR(found.st_mode) || S_ISSOCK(found.st_mode)) return file;
  return fail(ErrorKind::refused, relative.native() + " is neither a file nor a folder");
}

Result<std::string> SafeFolder::read(const Path& relative, std::size_t limit) const {
  const Descriptor file = TRY(open_entry(relative, O_RDONLY));
  return read_all(file.get(), limit, relative.native());
}

std::vector<std::string> SafeFolder::list(const Path& relative) const {
  const Result<SafeFolder> folder = subfolder(relative);
  if (!folder) return {};
  return list_folder(folder->path()).value_or(std::vector<std::string>());
}

Path SafeFolder::path() const { return fmt::format("/proc/self/fd/{}/.", folder_.get()); }

}  // namespace hubward::sandbox
