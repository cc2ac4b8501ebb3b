#include "classify/shell/file_set.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "protocols/shell/unknown.hpp"
#include "protocols/shell/value_edit.hpp"

namespace hubward::guard {
namespace {

bool matches_any(const std::vector<std::string>& globs, std::string_view name) {
  return std::ranges::any_of(
      globs, [name](const std::string& glob) { return shell::matches_glob(glob, name); });
}

std::vector<std::string> sorted_names(const std::string& folder, shell::Budget& budget) {
  if (!budget.spend(shell::Budget::units_per_file)) return {};
  std::vector<std::string> names = list_folder(folder + '/').value_or(std::vector<std::string>());
  budget.spend(names.size() * shell::Budget::units_per_command);
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::optional<FileSet> FileSet::from_path(std::string_view path) {
  const std::string_view known = shell::known_prefix(path);
  if (known.size() == path.size()) return FileSet{std::string(path)};
  const std::string_view found = path.substr(known.size());
  if (known.size() < 2 || !known.ends_with('/') || !found.starts_with(shell::unknown::data)) {
    return std::nullopt;
  }
  FileSet files{.root = std::string(known.substr(0, known.size() - 1)), .recursive = true};
  for (const std::string_view glob : split(found, shell::unknown::data)) {
    if (!shell::is_known(glob) || contains(glob, '/')) return std::nullopt;
    files.names.push_back(fmt::format("*{}", glob));
  }
  return files;
}

std::vector<std::string> FileSet::roots(shell::Budget& budget) const {
  if (!shell::is_glob(root) || is_present(root)) return {root};
  std::vector<std::string> paths = {""};
  for (const std::string_view part : split(root, '/')) {
    std::vector<std::string> longer;
    for (const std::string& path : paths) {
      if (!shell::is_glob(part)) {
        longer.push_back(fmt::format("{}/{}", path, part));
        continue;
      }
      for (const std::string& name : sorted_names(path, budget)) {
        if ((part.starts_with('.') || !name.starts_with('.')) && shell::matches_glob(part, name)) {
          longer.push_back(fmt::format("{}/{}", path, name));
        }
      }
    }
    paths = std::move(longer);
  }
  return paths;
}

bool FileSet::includes(std::string_view relative) const {
  const std::vector<std::string_view> parts = split(relative, '/');
  return !parts.empty() && (names.empty() || matches_any(names, parts.back())) &&
         std::ranges::none_of(parts,
                              [&](std::string_view one) { return matches_any(excluded, one); });
}

std::vector<std::string> FileSet::list(shell::Budget& budget) const {
  std::vector<std::string> folders = roots(budget);
  if (!recursive) return folders;
  std::vector<std::string> files;
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const std::string& name : sorted_names(folder, budget)) {
      if (matches_any(excluded, name)) continue;
      std::string path = fmt::format("{}/{}", folder, name);
      std::error_code gone;
      const std::filesystem::file_status status = std::filesystem::symlink_status(path, gone);
      if (is_directory(status)) {
        folders.push_back(std::move(path));
      } else if (is_regular_file(status) && includes(name)) {
        files.push_back(std::move(path));
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace hubward::guard
