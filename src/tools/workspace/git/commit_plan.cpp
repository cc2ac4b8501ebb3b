#include "tools/workspace/git/commit_plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/remote.hpp"

namespace hubward::git {
namespace {

constexpr std::size_t longest_prepared_message = 1_MiB;

/// Returns the command's output line, or "" if the command fails.
Result<std::string> ask_if_any(const WorkTree& tree, const Words& arguments) {
  Result<std::string> answer = tree.ask_line(arguments);
  if (answer || answer.error().interrupted()) return answer;
  return std::string();
}

Result<std::string> resolve_revision(const WorkTree& tree, const std::string& name) {
  return ask_if_any(tree, {"rev-parse", "--verify", "--quiet", "--end-of-options", name});
}

Result<> check_request(const CommitRequest& request, const Position& position) {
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
  if (request.amend && position.head.empty()) {
    return refuse("there is no commit to amend yet", "Call again without amend.");
  }
  if (request.amend && (position.concluding == "merge" || position.concluding == "cherry-pick")) {
    return refuse(fmt::format("a {} is under way, so nothing can be amended", position.concluding),
                  "Conclude it by calling again without amend.");
  }
  return {};
}

Result<std::string> path_from_top(const WorkTree& tree, const Path& directory,
                                  const std::string& typed) {
  Path path = (directory / typed).lexically_normal();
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
              fmt::format("{} lies outside the repository {}", typed, tree.top.native()),
              "To commit in another checkout, set directory.");
}

/// The message of a picked or reverted commit without git's list of conflicts. git would take out
/// every line that starts with #, the author's own too.
std::string without_conflict_list(std::string_view message) {
  for (std::string_view rest = message; !rest.empty();) {
    const std::string_view before = message.substr(0, message.size() - rest.size());
    std::string_view line = take_line(rest);
    const std::string_view comment_sign = take_until(line, ' ');
    if (!is_made_of(comment_sign, "") && (line == "Conflicts:" || contains(line, "--- >8 ---"))) {
      return std::string(trim_end(before));
    }
  }
  return std::string(trim_end(message));
}

/// Returns "" if git should use the message that it already has.
Result<std::string> compose_message(const WorkTree& tree, const CommitRequest& request,
                                    const Position& position) {
  std::string typed = trim(request.message).empty() ? "" : request.message;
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
    return fmt::format("fixup! {}{}{}", subject, typed.empty() ? "" : "\n\n", typed);
  }
  if (!typed.empty() || request.amend) return typed;
  if (position.concluding == "merge" || is_present(tree.own / "SQUASH_MSG")) return typed;
  std::string prepared = without_conflict_list(
      read_file(tree.own / "MERGE_MSG", longest_prepared_message).value_or(""));
  if (!prepared.empty()) return prepared;
  return fail(
      ErrorKind::usage, "message is required",
      "It is optional only with amend or fixup, or to conclude a merge, cherry-pick or revert.");
}

}  // namespace

Result<Position> Position::of(const WorkTree& tree) {
  Position position;
  position.branch = TRY(ask_if_any(tree, {"branch", "--show-current"}));
  position.head = TRY(resolve_revision(tree, "HEAD"));
  position.bases = {position.head};
  if (position.head.empty()) {
    position.bases.front() = TRY(tree.ask_line({"hash-object", "-t", "tree", "--stdin"}));
  }
  if (const Result<std::string> sides = read_file(tree.own / "MERGE_HEAD", 64_KiB)) {
    position.concluding = "merge";
    for (const std::string_view side : split(*sides, '\n')) {
      if (is_object_id(side)) position.bases.emplace_back(side);
    }
    return position;
  }
  for (const auto& [ref, operation] :
       {std::pair("CHERRY_PICK_HEAD", "cherry-pick"), std::pair("REVERT_HEAD", "revert")}) {
    if (const std::string id = TRY(resolve_revision(tree, ref)); !id.empty()) {
      position.concluding = operation;
    }
  }
  return position;
}

Result<std::string> subject_of(const WorkTree& tree, const std::string& commit) {
  const std::string output =
      TRY(tree.ask({"rev-list", "--max-count=1", "--encoding=UTF-8", "--format=%s", commit, "--"}));
  std::string_view lines = output;
  take_line(lines);
  return std::string(take_line(lines));
}

Result<CommitPlan> plan_commit(const WorkTree& tree, const Path& directory,
                               const CommitRequest& request) {
  CommitPlan plan{.amends = request.amend};
  plan.position = TRY(Position::of(tree));
  TRY(check_request(request, plan.position));
  plan.may_be_empty = request.allow_empty || request.amend || plan.position.concluding == "merge";

  for (const std::string& typed : request.paths) {
    plan.selection.paths.push_back(TRY(path_from_top(tree, directory, typed)));
  }
  plan.selection.all_tracked = request.all;
  // Half of a merge would be recorded as the whole of it.
  plan.selection.takes_staged = request.paths.empty() || !plan.position.concluding.empty();

  plan.message = TRY(compose_message(tree, request, plan.position));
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
