#include "tools/workspace/git/staged_commit.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <unistd.h>

#include "base/text.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t most_conflicts_named = 5;

/// The user's index with the selection staged, and the index that `git commit` gets.
constexpr std::string_view whole_index = "whole";
constexpr std::string_view commit_index = "index";

/// Keeps the index's mtime, which git compares with each file's to trust its cached stat data.
Result<> copy_index(const Path& from, const Path& to) {
  if (!is_present(from)) return {};
  std::error_code code;
  const auto written = std::filesystem::last_write_time(from, code);
  if (!code) {
    std::filesystem::copy_file(from, to, std::filesystem::copy_options::overwrite_existing, code);
  }
  if (!code) std::filesystem::last_write_time(to, written, code);
  if (!code) return {};
  return fail(ErrorKind::failed,
              fmt::format("cannot copy the index to {}: {}", to.native(), code.message()));
}

Result<std::string> ask_about(const WorkTree& tree, Words arguments, const Words& paths) {
  arguments.emplace_back("--");
  std::ranges::copy(paths, std::back_inserter(arguments));
  return tree.ask(arguments);
}

/// Those of `paths` under which ls-files finds something.
Result<Words> paths_listed(const WorkTree& tree, Words listing, Words paths) {
  listing.insert(listing.begin(), {"ls-files", "-z"});
  const std::string output = TRY(ask_about(tree, std::move(listing), paths));
  const std::vector<std::string_view> files = split(output, '\0');
  std::erase_if(paths, [&](const std::string& named) {
    return std::ranges::none_of(files,
                                [&](std::string_view file) { return is_covered(file, named); });
  });
  return paths;
}

Failure unknown_path(const WorkTree& tree, const std::string& path) {
  if (!is_present(tree.top / path)) {
    return fail(ErrorKind::not_found,
                fmt::format("there is no file {} in {}", path, tree.top.native()),
                "Paths are literal, without wildcards, and start at directory.");
  }
  for (Path folder = Path(path).parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (!is_present(tree.top / folder / ".git")) continue;
    return fail(ErrorKind::usage,
                fmt::format("{} belongs to the repository in {}", path, folder.native()),
                "Commit it with directory set to that folder, and then name the folder here.");
  }
  return fail(
      ErrorKind::usage,
      fmt::format("git ignores {}, or it is an empty folder or lies behind a symlink", path),
      "If an ignored file belongs in the repository, stage it with `git add --force`, and call "
      "again.");
}

Result<> stage_paths(const WorkTree& tree, const Words& paths, const std::string& base) {
  const Words tracked = TRY(paths_listed(tree, {"--cached"}, paths));
  const Words fresh = TRY(paths_listed(tree, {"--others", "--exclude-standard"}, paths));
  // After `git rm` or `git mv`, HEAD alone knows the old name.
  const Changes staged = TRY(list_changes(tree, "diff-index", {"--cached", base}));
  for (const std::string& named : paths) {
    const auto is_named = [&](const Change& change) { return is_covered(change.path, named); };
    if (std::ranges::count(tracked, named) + std::ranges::count(fresh, named) == 0 &&
        std::ranges::none_of(staged, is_named) && named != ".") {
      return unknown_path(tree, named);
    }
  }
  // In two steps, since a plain `git add` fails on a tracked file in an ignored folder.
  if (!tracked.empty()) TRY(ask_about(tree, {"add", "--update"}, tracked));
  if (!fresh.empty()) TRY(ask_about(tree, {"add"}, fresh));
  return {};
}

/// A record for `set_entries`.
std::string index_record(const Entry& entry, const std::string& path) {
  return fmt::format("{} {}\t{}{}", entry.mode, entry.id, path, '\0');
}

Result<> set_entries(const WorkTree& tree, std::string records) {
  if (!records.empty()) TRY(tree.ask({"update-index", "-z", "--index-info"}, std::move(records)));
  return {};
}

Result<> unstage_all_but(const WorkTree& tree, const Words& paths, const std::string& base) {
  std::string undone;
  std::string kept;
  for (const Change& change : TRY(list_changes(tree, "diff-index", {"--cached", base}))) {
    if (std::ranges::any_of(paths, std::bind_front(is_covered, std::string_view(change.path)))) {
      kept += index_record(change.after, change.path);
    } else {
      undone += index_record(change.before, change.path);
    }
  }
  // What is kept is set again, since a file that comes back may displace a folder of its name.
  return set_entries(tree, undone.empty() ? "" : undone + kept);
}

Result<> refuse_conflicts(const WorkTree& tree) {
  const std::string listing = TRY(tree.ask({"ls-files", "--unmerged", "-z"}));
  std::set<std::string_view> paths;
  for (std::string_view entry : split(listing, '\0')) {
    take_until(entry, '\t');
    paths.insert(entry);
  }
  if (paths.empty()) return {};
  const auto named = static_cast<std::ptrdiff_t>(std::min(paths.size(), most_conflicts_named));
  return fail(ErrorKind::refused,
              fmt::format("conflicts remain in {}: {}", counted(paths.size(), "file"),
                          fmt::join(paths.begin(), std::next(paths.begin(), named), ", ")),
              "Resolve them, and name them in paths or stage them with `git add`.");
}

}  // namespace

Result<StagedCommit> StagedCommit::assemble(const WorkTree& checkout, const CommitPlan& plan,
                                            Objects objects,
                                            std::unique_ptr<ScratchFolder> folder) {
  const Path place = folder->path();
  const Selection& selection = plan.selection;
  const std::string& base = plan.position.bases.front();

  WorkTree whole = checkout.with("GIT_INDEX_FILE", place / whole_index);
  if (objects == Objects::apart) {
    TRY(create_folders(place / "objects/info"));
    TRY(replace_file(place / "objects/info/alternates", (checkout.common / "objects\n").native()));
    whole = whole.with("GIT_OBJECT_DIRECTORY", place / "objects");
  }
  TRY(copy_index(checkout.own / "index", place / whole_index));
  if (selection.all_tracked) TRY(whole.ask({"add", "--update"}));
  if (!selection.paths.empty()) TRY(stage_paths(whole, selection.paths, base));

  StagedCommit draft{std::move(folder), whole.with("GIT_INDEX_FILE", place / commit_index)};
  TRY(copy_index(place / whole_index, place / commit_index));
  if (!selection.takes_staged) TRY(unstage_all_but(draft.view, selection.paths, base));
  TRY(refuse_conflicts(draft.view));
  draft.tree = TRY(draft.view.ask_line({"write-tree"}));
  draft.changes = TRY(list_changes(draft.view, "diff-tree", {base, draft.tree}));
  if (draft.changes.empty() && !plan.may_be_empty) {
    return fail(
        ErrorKind::failed,
        selection.paths.empty() && !selection.all_tracked
            ? "there is nothing to commit: nothing is staged"
            : "there is nothing to commit: those files have not changed",
        "Name new or changed files in paths. For a commit without changes, set allow_empty.");
  }
  return draft;
}

Result<> StagedCommit::write_index_after(const std::string& commit, const Path& file) const {
  const Path index = folder->path() / whole_index;
  const WorkTree whole = view.with("GIT_INDEX_FILE", index);
  std::string records;
  for (const Change& change : TRY(list_changes(view, "diff-tree", {tree, commit}))) {
    records += index_record(change.after, change.path);
  }
  if (!is_present(index)) TRY(whole.ask({"read-tree", "--empty"}));
  if (!records.empty()) {
    TRY(set_entries(whole, std::move(records)));
    TRY(whole.ask({"update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"}));
  }
  return copy_index(index, file);
}

Result<> StagedCommit::hand_over() const {
  const Path index = folder->path() / commit_index;
  TRY(remove_tree(index));
  if (symlink((view.own / "index").c_str(), index.c_str()) == 0) return {};
  return fail_with_errno("link", index.native());
}

}  // namespace hubward::git
