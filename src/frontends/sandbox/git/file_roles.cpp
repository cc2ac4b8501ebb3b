#include "frontends/sandbox/git/file_roles.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "base/word_list.hpp"

namespace hubward::sandbox {
namespace {

using Names = std::span<const std::string_view>;

bool is_state_name(std::string_view name) {
  return std::ranges::all_of(name, [](char c) { return is_upper(c) || c == '_'; });
}

FileRole role_in_repository(Names names) {
  const std::string_view first = names.front();
  if (names.size() == 1) {
    if (first == "index" || first.starts_with("sharedindex.")) return FileRole::index;
    if (first == "packed-refs") return FileRole::packed_refs;
    if (first == "FETCH_HEAD") return FileRole::log;
    return is_state_name(first) || is_among(first, "shallow description gitdir locked")
               ? FileRole::data
               : FileRole::unknown;
  }
  if (first == "logs") return FileRole::log;
  if (first == "worktrees")
    return names.size() > 2 ? role_in_repository(names.subspan(2)) : FileRole::unknown;
  if (first == "modules") {
    // A submodule's name may have slashes.
    for (std::size_t start = 2; start < names.size(); ++start) {
      if (names[start] == "modules") continue;
      if (const FileRole role = role_in_repository(names.subspan(start)); role != FileRole::unknown)
        return role;
    }
  }
  if (is_among(names.back(), "git-rebase-todo todo") && is_among(first, "rebase-merge sequencer"))
    return FileRole::steps;
  return is_among(first,
                  "objects refs reftable lfs info rr-cache rebase-merge rebase-apply sequencer")
             ? FileRole::data
             : FileRole::unknown;
}

}  // namespace

FileRole role_of_file(const Path& path) {
  const std::vector<std::string_view> names = split(path.native(), '/');
  if (names.empty() || names.back().ends_with(".lock")) return FileRole::unknown;
  // Below any other folder, a submodule or a work tree could be made to use files of these names.
  if (names.front() != "logs") {
    if (std::ranges::count(names, "hooks") > 0)
      return names.back().ends_with(".sample") ? FileRole::unknown : FileRole::hook;
    if (is_among(names.back(), "config config.worktree")) return FileRole::settings;
    if (names.back() == "commondir")
      return names.size() == 3 && names.front() == "worktrees" ? FileRole::common_dir
                                                               : FileRole::unknown;
  }
  return role_in_repository(names);
}

FileRole role_of_folder(const Path& path) {
  return is_among(path.filename().native(), "worktrees modules") ? FileRole::data
                                                                 : role_of_file(path / "HEAD");
}

std::string without_commands(std::string_view steps) {
  constexpr std::string_view edits =
      "p pick r reword e edit s squash f fixup d drop b break l label t reset m merge u update-ref "
      "revert noop";
  std::string kept;
  for (const std::string_view line : split(steps, '\n')) {
    const std::string_view step = trim(line);
    const bool is_edit =
        step.starts_with('#') || is_among(step.substr(0, step.find_first_of(" \t")), edits);
    kept.append(is_edit ? "" : "# ").append(line).append("\n");
  }
  return kept;
}

}  // namespace hubward::sandbox
