#include <future>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "protocols/github/branches.hpp"
#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::committing {
namespace {

using Kind = FileChange::Kind;

constexpr std::size_t max_parallel_reads = 8;

Result<Base> find_base(const CommitArgs& args, CommitOptions options, const github::Api& api) {
  const github::Branches heads(api, args.route());
  Base base{.branch = args.branch};
  github::BranchHead head = TRY(heads.find(base.branch));
  if (head.state != github::BranchHead::State::found && options.creates_branch) {
    base.branch = TRY(heads.default_branch());
    if (head.state == github::BranchHead::State::no_such_branch)
      head = TRY(heads.find(base.branch));
  }
  if (head.state == github::BranchHead::State::no_such_branch)
    return heads.explain_missing(base.branch);
  if (!args.expected_head.empty() && args.expected_head != head.sha) {
    return fail(ErrorKind::refused,
                fmt::format("branch {} is at {}, not at expectedHeadSha, so nothing was done",
                            base.branch, head.sha.empty() ? "no commit" : head.sha),
                "See what changed with list_commits, and read the files again.");
  }
  if (head.state == github::BranchHead::State::empty_repository) return base;
  const Json commit = TRY(api.get(args.route() / "git" / "commits" / head.sha));
  base.commit = head.sha;
  base.tree = string_at(commit, "tree/sha");
  if (base.tree.empty())
    return fail(ErrorKind::failed, "GitHub's commit names no tree", "Try again.");
  return base;
}

Result<> refuse_symlinks(const PlannedFile& file, const github::RemoteTree& tree) {
  if (!file.link.empty()) {
    return fail(ErrorKind::refused, fmt::format("{} is a symlink, so nothing was done", file.link),
                fmt::format("Use the path that it leads to: {}.", file.path));
  }
  if (!file.entry || !file.changes_link()) return {};
  const std::string target =
      file.entry->size <= github::max_bytes_read ? TRY(tree.read(*file.entry)) : "";
  return fail(
      ErrorKind::refused,
      fmt::format("{} is a symlink to \"{}\", so nothing was done", file.path, abridged(target)),
      "Write to its target. To point the link elsewhere, set allow_symlink_write and give "
      "the new target as content; add executable=false to make it a plain file instead.");
}

/// The error does not reveal the current SHA, since knowing it proves that the file was read.
Result<> check_sha(const PlannedFile& file, std::string_view sha, CommitOptions options) {
  if (!file.entry) {
    if (file.kind == Kind::write && sha.empty()) return {};
    return fail(ErrorKind::not_found, fmt::format("there is no file {} on this branch", file.path),
                file.kind == Kind::write ? "It may have been deleted. To create it, leave sha out."
                                         : "Check the path and the branch.");
  }
  const bool needs_sha = file.kind == Kind::write && !options.overwrites_without_sha;
  if (sha.empty() ? !needs_sha : sha == file.entry->id) return {};
  return fail(
      ErrorKind::refused,
      fmt::format("{} {}, so nothing was done", file.path,
                  sha.empty() ? "exists and no sha was given" : "does not have that sha now"),
      "Read it on this branch with get_file_contents, and pass the SHA that comes with it; "
      "or use edits, which need none.");
}

std::string_view mode_after(const FileChange& change,
                            const std::optional<github::TreeEntry>& before) {
  if (change.executable)
    return *change.executable ? github::file_modes::executable : github::file_modes::file;
  // Old repositories have further modes for plain files, which GitHub does not take.
  for (const std::string_view kept :
       {github::file_modes::executable, github::file_modes::symlink}) {
    if (before && before->mode == kept) return kept;
  }
  return github::file_modes::file;
}

Result<> refuse_overlaps(std::span<const PlannedFile> files) {
  std::set<std::string_view> seen;
  for (const PlannedFile& file : files) {
    if (seen.insert(file.path).second) continue;
    return fail(ErrorKind::usage, fmt::format("{} is named twice", file.path),
                "Give each file once; one entry can have several edits.");
  }
  for (const PlannedFile& file : files) {
    for (std::string_view parent = parent_of(file.path); !parent.empty();
         parent = parent_of(parent)) {
      if (!seen.contains(parent)) continue;
      return fail(ErrorKind::usage,
                  fmt::format("{} is named as a file, but {} lies below it", parent, file.path),
                  "To put a folder in a file's place, delete the file in a call of its own.");
    }
  }
  return {};
}

/// Gives each edited file its content. `files` and `changes` correspond.
Result<> apply_edits(std::span<PlannedFile> files, std::span<const FileChange> changes,
                     const github::RemoteTree& tree) {
  std::vector<std::function<Result<>()>> jobs;
  std::size_t bytes = 0;
  for (auto next = changes.begin(); PlannedFile & file : files) {
    const FileChange& change = *next++;
    if (file.kind != Kind::edit || !file.entry) continue;
    bytes += file.entry->size;
    jobs.emplace_back([&tree, &file, &change, &blob = *file.entry]() -> Result<> {
      std::string before = TRY(tree.read(blob));
      file.content = TRY(change.edited(std::move(before)));
      return {};
    });
  }
  if (bytes > github::max_bytes_read) {
    return fail(
        ErrorKind::refused,
        fmt::format("one call can edit files of {} MiB in all", github::max_bytes_read / 1_MiB),
        "Edit fewer at once, or make this change in a clone.");
  }
  for (std::size_t first = 0; first < jobs.size(); first += max_parallel_reads) {
    std::vector<std::future<Result<>>> started;
    for (std::size_t i = first; i < std::min(first + max_parallel_reads, jobs.size()); ++i) {
      started.push_back(
          std::async(i == first ? std::launch::deferred : std::launch::async, jobs[i]));
    }
    for (std::future<Result<>>& job : started) TRY(job.get());
  }
  return {};
}

}  // namespace

Result<api::CallPlan> plan_commit(CommitArgs& args, std::span<const FileChange> changes,
                                  CommitOptions options, const api::Context& context) {
  args.branch = github::short_branch_name(args.branch);
  Plan plan{.files = std::vector<PlannedFile>(changes.size())};
  std::vector<std::string_view> paths(changes.size());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    plan.files[i].kind = TRY(changes[i].kind());
    plan.files[i].content = TRY(changes[i].bytes());
    paths[i] = changes[i].path;
  }

  plan.base = TRY(find_base(args, options, context.github));
  github::RemoteTree tree(context.github, args.route(), plan.base.tree);
  TRY(tree.prefetch(paths));
  for (std::size_t i = 0; i < changes.size(); ++i) {
    PlannedFile& file = plan.files[i];
    static_cast<github::TreePath&>(file) = TRY(tree.locate(changes[i].path));
    if (!args.allows_symlink_write) TRY(refuse_symlinks(file, tree));
    TRY(check_sha(file, changes[i].sha, options));
    file.mode = mode_after(changes[i], file.entry);
  }
  // This check comes late, since two paths may resolve to the same file.
  TRY(refuse_overlaps(plan.files));
  TRY(apply_edits(plan.files, changes, tree));

  args.plan = std::make_shared<const Plan>(std::move(plan));
  return call_plan_of(args, std::move(tree));
}

}  // namespace hubward::tools::committing
