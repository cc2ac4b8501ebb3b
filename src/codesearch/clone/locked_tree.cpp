#include "codesearch/clone/locked_tree.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::clone {

Result<Entry> LockedTree::resolve(std::string_view path) const {
  Entry entry = TRY(tree_->resolve(path, [this](const std::string& link) -> Result<std::string> {
    std::error_code code;
    const Path target = std::filesystem::read_symlink(root_ / link, code);
    if (code) return fail(ErrorKind::failed, fmt::format("read failed: {}", code.message()));
    return target.string();
  }));
  if (entry.kind == Kind::submodule) {
    return fail(ErrorKind::not_found, fmt::format("{} is a submodule", abridged(entry.path)),
                "Its files are in another repository, which .gitmodules names.");
  }
  return entry;
}

/// The tree says that no component of the path is a symlink. This enforces that on disk.
Result<Descriptor> LockedTree::open_beneath(std::string_view path) const {
  Descriptor current = TRY(open_file(root_, O_RDONLY | O_DIRECTORY));
  for (const std::string_view name : split(path, '/')) {
    Descriptor next(openat(current.get(), std::string(name).c_str(),
                           O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (!next) {
      Failure failure = fail_with_errno("read", abridged(path));
      failure.value().next_step = "The clone was changed; github_pull_latest restores it.";
      return failure;
    }
    current = std::move(next);
  }
  return current;
}

void LockedTree::keep_regular_files(std::vector<std::string>& paths) const {
  std::optional<std::string> folder_name;
  Result<Descriptor> folder;
  std::erase_if(paths, [&](const std::string& path) {
    if (folder_name != parent_of(path)) folder = open_beneath(folder_name.emplace(parent_of(path)));
    const char* const name = path.c_str() + (path.size() - name_of(path).size());
    struct stat status{};
    return !folder || fstatat(folder->get(), name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
           !S_ISREG(status.st_mode);
  });
}

Result<std::string> LockedTree::read_text(std::string_view path) const {
  const Entry entry = TRY(resolve(path));
  const Descriptor file = TRY(open_beneath(entry.path));
  struct stat status{};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return fail(ErrorKind::usage, fmt::format("not a file: {}", abridged(path)),
                "github_list_dir lists a directory.");
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > max_file_bytes) {
    return fail(ErrorKind::refused,
                fmt::format("file too large: {} is {}, and the limit is {}", abridged(path),
                            format_size(size), format_size(max_file_bytes)),
                "If it is text, github_search_code can still search it.");
  }
  std::string content = TRY(read_all(file.get(), max_file_bytes, path));
  if (contains(content, '\0')) {
    return fail(ErrorKind::refused,
                fmt::format("binary file: {} ({})", abridged(path), format_size(size)),
                "Only text in UTF-8 or a similar encoding can be shown.");
  }
  return content;
}

Result<std::vector<Entry>> LockedTree::list(std::string_view path) const {
  const Entry folder = TRY(resolve(path));
  if (folder.kind != Kind::folder) {
    return fail(ErrorKind::usage, fmt::format("not a directory: {}", abridged(path)),
                "github_read_file reads a file.");
  }
  std::vector<Entry> entries = tree_->children(folder.path);
  for (Entry& entry : entries) {
    if (entry.kind == Kind::symlink) entry.kind = resolve(entry.path).value_or(entry).kind;
  }
  return entries;
}

}  // namespace hubward::clone
