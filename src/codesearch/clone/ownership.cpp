#include "codesearch/clone/ownership.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codesearch/clone/metadata.hpp"

namespace hubward::clone {
namespace {

using PathSet = std::set<std::string, std::less<>>;

constexpr std::size_t max_partial_file_size = 256_MiB;

bool contains_files(const Path& path) {
  const auto names = list_folder(path);
  if (!names) return is_present(path);
  return std::ranges::any_of(*names,
                             [&](const std::string& name) { return contains_files(path / name); });
}

/// The root of a volume has this folder, whoever uses it.
bool is_lost_and_found(std::string_view path) { return path.starts_with("lost+found/"); }

/// Returns the files on disk that are missing from `commit` or differ. The real index is not used.
Result<PathSet> files_differing_from(const Clone& clone, const std::string& commit,
                                     const Deadline& deadline) {
  const Path index = clone.git_folder() / "tmp_index";
  Environment variables;
  variables.set("GIT_INDEX_FILE", index.native());
  TRY(clone.git.run({.arguments = {"read-tree", commit}, .variables = variables}, deadline));
  const std::string listing = TRY(clone.git.run(
      {.arguments = {"ls-files", "-z", "--modified", "--others"}, .variables = variables},
      deadline));
  TRY(remove_tree(index));
  PathSet paths;
  for (const std::string_view path : split(listing, '\0')) {
    if (is_present(clone.root / path) && !is_lost_and_found(path)) paths.emplace(path);
  }
  return paths;
}

Result<bool> is_partly_written(const Clone& clone, const std::string& path,
                               std::span<const std::string> commits, const Deadline& deadline) {
  const Result<std::string> written = read_file(clone.root / path, max_partial_file_size);
  if (!written) return false;
  for (const std::string& commit : commits) {
    const Result<std::string> whole =
        clone.git.run({{"cat-file", "blob", fmt::format("{}:{}", commit, path)}}, deadline);
    if (whole && whole->starts_with(*written)) return true;
    TRY(deadline.check());
  }
  return false;
}

}  // namespace

Result<> check_for_commits(const Clone& clone, const Record& record) {
  // Read without git, so that it works on a damaged repository too.
  const Path git = clone.git_folder();
  const std::string head = read_git_file(clone, "HEAD");
  const std::string packed = read_git_file(clone, "packed-refs");
  const bool on_branch = head.starts_with("ref: ") && head != unborn_head;
  const bool moved = !record.commit.empty() && git::is_object_id(head) && head != record.commit &&
                     head != record.previous_commit;
  const auto has_refs = [&](const char* name) {
    return contains_files(git / name) || contains(packed, name);
  };
  if (on_branch || moved || has_refs("refs/heads") || has_refs("refs/tags") ||
      has_refs("refs/stash") || is_present(git / "worktrees")) {
    return refuse_folder(clone, "it has a commit, branch, tag or stash that hubward did not make");
  }
  return {};
}

Result<Drift> find_drift(const Clone& clone, const Deadline& deadline) {
  const std::string status =
      TRY(clone.git.run({{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal",
                          "--ignored", "--ignore-submodules=all"}},
                        deadline));
  for (const std::string_view entry : split(status, '\0')) {
    const std::string_view path = entry.substr(3);
    if (entry.starts_with(" D") || entry.starts_with("D ") || is_lost_and_found(path)) continue;
    return Drift{.any = true, .modified_file = abridged(path)};
  }
  if (!clone.disposable) {
    // git status does not look at a file that is marked assume-unchanged or skip-worktree.
    const std::string tracked = TRY(clone.git.run({{"ls-files", "-v", "-z"}}, deadline));
    for (std::string_view entry : split(tracked, '\0')) {
      if (take_until(entry, ' ') != "H")
        return Drift{.any = true, .modified_file = abridged(entry)};
    }
  }
  return Drift{.any = !status.empty()};
}

Result<> check_files_come_from(const Clone& clone, std::span<const std::string> commits,
                               const Deadline& deadline) {
  PathSet strays = TRY(files_differing_from(clone, commits.front(), deadline));
  for (const std::string& commit : commits.subspan(1)) {
    const PathSet differing = TRY(files_differing_from(clone, commit, deadline));
    std::erase_if(strays,
                  [&differing](const std::string& path) { return !differing.contains(path); });
  }
  for (const std::string& path : strays) {
    if (!TRY(is_partly_written(clone, path, commits, deadline))) {
      return refuse_folder(clone, abridged(path) + " is new or changed");
    }
  }
  return {};
}

Failure refuse_folder(const Clone& clone, std::string_view evidence) {
  return fail(ErrorKind::refused,
              fmt::format("{} may hold someone's work, so hubward will not reset it: {}",
                          clone.root.native(), evidence),
              "Unset GITHUB_CLONE_PATH, or point it at an empty folder.");
}

}  // namespace hubward::clone
