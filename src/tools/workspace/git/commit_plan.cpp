#include "tools/workspace/git/commit_plan.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/remote.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t max_message_size = 1_MiB;

/// Returns the command's output line, or "" if the command fails.
Result<std::string> run_optional(const WorkTree& tree, const Strings& args) {
  Result<std::string> output = tree.run_line(args);
  if (output || output.error().interrupted()) return output;
  return std::string();
}

Result<std::string> resolve_revision(const WorkTree& tree, const std::string& name) {
  return run_optional(tree, {"rev-parse", "--verify", "--quiet", "--end-of-options", name});
}

Result<> check_request(const CommitRequest& request, const HeadState& head_state) {
  const auto refuse = [](std::string cause, std::string next_step) {
    return fail(ErrorKind::usage, std::move(cause), std::move(next_step));
  };
  if (request.all && !request.paths.empty()) {
    return refuse("all and paths exclude each other", "Give one of them.");
  }
  if (request.amend && !request.fixup.empty()) {
    return refuse("amend and fixup exclude each other", "Give one of them.");
  }
  if (request.reset_author && (!request.amend || !request.author.empty())) {
    return refuse("reset_author needs amend, and excludes author", "");
  }
  if (!request.author.empty() &&
      (!contains(request.author, " <") || !request.author.ends_with('>'))) {
    return refuse("author must have the form Name <address>", "");
  }
  if (request.amend && head_state.head.empty()) {
    return refuse("there is no commit to amend yet", "Call again without amend.");
  }
  if (request.amend &&
      (head_state.in_progress == "merge" || head_state.in_progress == "cherry-pick")) {
    return refuse(
        fmt::format("a {} is under way, so nothing can be amended", head_state.in_progress),
        "Conclude it by calling again without amend.");
  }
  return {};
}

Result<std::string> path_from_top(const WorkTree& tree, const Path& directory,
                                  const std::string& given) {
  Path path = (directory / given).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  // The way to the work tree may lead through symlinks. The last part is committed as it is.
  std::error_code ignored;
  const Path real =
      std::filesystem::weakly_canonical(path.parent_path(), ignored) / path.filename();
  for (const Path& candidate : {path, real}) {
    const Path inside = candidate.lexically_relative(tree.top);
    if (!inside.empty() && *inside.begin() != "..") return inside.native();
  }
  return fail(ErrorKind::usage,
              fmt::format("{} lies outside the repository {}", given, tree.top.native()),
              "To commit in another checkout, set directory.");
}

/// The message of a picked or reverted commit without git's list of conflicts. git would take out
/// every line that starts with #, the author's own too.
std::string without_conflict_list(std::string_view message) {
  for (std::string_view rest = message; !rest.empty();) {
    const std::string_view before = message.substr(0, message.size() - rest.size());
    std::string_view line = take_line(rest);
    const std::string_view comment_char = take_until(line, ' ');
    if (!is_alnum_or(comment_char, "") && (line == "Conflicts:" || contains(line, "--- >8 ---"))) {
      return std::string(trim_end(before));
    }
  }
  return std::string(trim_end(message));
}

/// Returns "" if git should use the message that it already has.
Result<std::string> compose_message(const WorkTree& tree, const CommitRequest& request,
                                    const HeadState& head_state) {
  std::string given = trim(request.message).empty() ? "" : request.message;
  if (!request.fixup.empty()) {
    // In two steps, since a suffix would become part of a name such as `:/text`.
    std::string target = TRY(resolve_revision(tree, request.fixup));
    if (!target.empty()) target = TRY(resolve_revision(tree, target + "^{commit}"));
    if (!is_object_id(target)) {
      return fail(ErrorKind::not_found, fmt::format("fixup names no commit: {}", request.fixup),
                  "Give its SHA, or a name such as HEAD~2.");
    }
    // git's own --fixup accepts further text only in its argv.
    const std::string subject = TRY(subject_of(tree, target));
    return fmt::format("fixup! {}{}{}", subject, given.empty() ? "" : "\n\n", given);
  }
  if (!given.empty() || request.amend) return given;
  if (head_state.in_progress == "merge" || is_present(tree.git_dir / "SQUASH_MSG")) return given;
  std::string prepared =
      without_conflict_list(read_file(tree.git_dir / "MERGE_MSG", max_message_size).value_or(""));
  if (!prepared.empty()) return prepared;
  return fail(
      ErrorKind::usage, "message is required",
      "It is optional only with amend or fixup, or to conclude a merge, cherry-pick or revert.");
}

}  // namespace

Result<HeadState> HeadState::of(const WorkTree& tree) {
  HeadState head_state;
  head_state.branch = TRY(run_optional(tree, {"branch", "--show-current"}));
  head_state.head = TRY(resolve_revision(tree, "HEAD"));
  head_state.bases = {head_state.head};
  if (head_state.head.empty()) {
    head_state.bases.front() = TRY(tree.run_line({"hash-object", "-t", "tree", "--stdin"}));
  }
  if (const Result<std::string> parents = read_file(tree.git_dir / "MERGE_HEAD", 64_KiB)) {
    head_state.in_progress = "merge";
    for (const std::string_view parent : split(*parents, '\n')) {
      if (is_object_id(parent)) head_state.bases.emplace_back(parent);
    }
    return head_state;
  }
  for (const auto& [ref, operation] :
       {std::pair("CHERRY_PICK_HEAD", "cherry-pick"), std::pair("REVERT_HEAD", "revert")}) {
    if (const std::string id = TRY(resolve_revision(tree, ref)); !id.empty()) {
      head_state.in_progress = operation;
    }
  }
  return head_state;
}

Result<std::string> subject_of(const WorkTree& tree, const std::string& commit) {
  const std::string output =
      TRY(tree.run({"rev-list", "--max-count=1", "--encoding=UTF-8", "--format=%s", commit, "--"}));
  std::string_view lines = output;
  take_line(lines);
  return std::string(take_line(lines));
}

Result<CommitPlan> plan_commit(const WorkTree& tree, const Path& directory,
                               const CommitRequest& request) {
  CommitPlan plan{.amends = request.amend};
  plan.head_state = TRY(HeadState::of(tree));
  TRY(check_request(request, plan.head_state));
  plan.may_be_empty =
      request.allow_empty || request.amend || plan.head_state.in_progress == "merge";

  for (const std::string& given : request.paths) {
    plan.selection.paths.push_back(TRY(path_from_top(tree, directory, given)));
  }
  plan.selection.all_tracked = request.all;
  // Half of a merge would be recorded as the whole of it.
  plan.selection.includes_staged = request.paths.empty() || !plan.head_state.in_progress.empty();

  plan.message = TRY(compose_message(tree, request, plan.head_state));
  const bool has_message = !plan.message.empty();
  if (has_message && !plan.message.ends_with('\n')) plan.message += '\n';
  plan.options = {has_message ? "--file=-" : "--no-edit",
                  has_message || request.amend ? "--cleanup=verbatim" : "--cleanup=strip"};
  for (const auto& [is_wanted, option] :
       {std::pair(request.amend, "--amend"), std::pair(request.allow_empty, "--allow-empty"),
        std::pair(request.sign_off, "--signoff"),
        std::pair(request.reset_author, "--reset-author")}) {
    if (is_wanted) plan.options.emplace_back(option);
  }
  if (!request.author.empty()) plan.options.push_back("--author=" + request.author);
  return plan;
}

}  // namespace hubward::git
