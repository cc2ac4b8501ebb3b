#include "protocols/github/remote_tree.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace hubward::github {
namespace {

constexpr std::size_t max_folders_listed_singly = 8;
constexpr int max_links_followed = 8;
constexpr std::size_t max_link_bytes = 4096;

std::string join_path(std::string_view folder, std::string_view name) {
  return folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name);
}

Failure bad_symlink_error(std::string_view path, std::string_view link) {
  return fail(
      ErrorKind::refused,
      fmt::format("{} lies behind the symlink {}, which leads to no folder of the repository", path,
                  link),
      "Choose another path.");
}

Failure obstacle_error(std::string_view obstacle, const TreeEntry& entry) {
  if (entry.mode == file_modes::submodule) {
    return fail(ErrorKind::refused, fmt::format("{} is a submodule", obstacle),
                "Its files belong to another repository; change them there.");
  }
  if (entry.mode == file_modes::folder) {
    return fail(ErrorKind::refused, fmt::format("{} is a directory, not a file", obstacle),
                "Name the files in it; push_files takes several at once.");
  }
  return fail(ErrorKind::refused,
              fmt::format("{} is a file, so nothing can lie below it", obstacle),
              "Choose another path, or delete that file first.");
}

}  // namespace

Result<> RemoteTree::prefetch(std::span<const std::string_view> paths) {
  std::set<std::string_view> folders;
  for (std::string_view path : paths) {
    while (!(path = parent_of(path)).empty()) folders.insert(path);
  }
  if (is_complete_ || folders.size() <= max_folders_listed_singly) return {};
  is_complete_ = TRY(list("", (repository_ / "git" / "trees" / root_).with("recursive", 1)));
  return {};
}

Result<TreePath> RemoteTree::locate(std::string_view path) {
  TreePath result;
  std::string rest(path);
  for (int links = 0; contains(rest, '/');) {
    const std::string name = rest.substr(0, rest.find('/'));
    rest.erase(0, name.size() + 1);
    // Only a link's target can hold these.
    if (name.empty() || name == ".") continue;
    if (name == "..") {
      if (result.path.empty()) return bad_symlink_error(path, result.link);
      result.path.resize(parent_of(result.path).size());
      continue;
    }
    std::string step = join_path(result.path, name);
    const TreeEntry* entry = TRY(find(step));
    if (entry == nullptr || entry->mode == file_modes::folder) {
      result.path = std::move(step);
      continue;
    }
    if (entry->mode != file_modes::symlink) return obstacle_error(step, *entry);
    if (result.link.empty()) result.link = step;
    if (++links > max_links_followed || entry->size > max_link_bytes) {
      return bad_symlink_error(path, result.link);
    }
    const std::string target = TRY(read(*entry));
    if (target.starts_with('/') || !is_utf8(target)) return bad_symlink_error(path, result.link);
    rest.insert(0, target + '/');
  }
  result.path = join_path(result.path, rest);
  if (!is_safe_to_write(result.path)) return bad_symlink_error(path, result.link);
  const TreeEntry* entry = TRY(find(result.path));
  if (entry == nullptr) return result;
  if (entry->mode == file_modes::folder || entry->mode == file_modes::submodule) {
    return obstacle_error(result.path, *entry);
  }
  result.entry = *entry;
  return result;
}

Result<std::string> RemoteTree::read(const TreeEntry& blob) const {
  std::string content;
  TRY(api_.stream(
      repository_ / "git" / "blobs" / blob.id, "application/vnd.github.raw+json",
      [&](std::string_view piece) { return content.append(piece).size() <= blob.size; }));
  // Editing damaged content would commit the damage.
  if (blob_id(content, blob.id.size()) == blob.id) return content;
  return fail(ErrorKind::failed, fmt::format("what GitHub sent is not the blob {}", blob.id),
              "Try again; if it persists, check any proxy in between.");
}

Result<const TreeEntry*> RemoteTree::find(std::string_view path) {
  if (const std::string_view folder = parent_of(path); !is_complete_ && !listed_.contains(folder)) {
    const TreeEntry root{std::string(file_modes::folder), root_};
    const TreeEntry* parent = &root;
    if (!folder.empty()) parent = TRY(find(folder));
    if (parent == nullptr || parent->mode != file_modes::folder) return nullptr;
    if (!TRY(list(folder, repository_ / "git" / "trees" / parent->id))) {
      return fail(ErrorKind::refused,
                  fmt::format("the folder of {} is too large for GitHub to list", path),
                  "Make this change in a clone.");
    }
  }
  const auto found = entries_.find(path);
  return found == entries_.end() ? nullptr : &found->second;
}

Result<bool> RemoteTree::list(std::string_view folder, const Route& route) {
  const Json listing = root_ == empty_tree ? Json{{"truncated", false}} : TRY(api_.get(route));
  if (member(listing, "truncated") != false) return false;
  for (const Json& item : member(listing, "tree")) {
    entries_.emplace(
        join_path(folder, string_at(item, "path")),
        TreeEntry{std::string(string_at(item, "mode")), std::string(string_at(item, "sha")),
                  static_cast<std::size_t>(integer_at(item, "size").value_or(0))});
  }
  listed_.emplace(folder);
  return true;
}

}  // namespace hubward::github
