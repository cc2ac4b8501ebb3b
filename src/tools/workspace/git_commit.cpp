#include <fmt/format.h>

#include "base/text.hpp"
#include "protocols/git/address.hpp"
#include "tools/api/declare.hpp"

namespace hubward::tools::git_commit {
namespace {

constexpr std::size_t max_files_listed = 50;

struct Arguments : git::CommitRequest {
  std::string directory;

  // `prepare` sets these members.
  std::optional<git::WorkTree> tree;
  git::CommitPlan plan;
};

Json as_json(const Arguments& args) {
  Json json = {{"all", args.all},
               {"amend", args.amend},
               {"allow_empty", args.allow_empty},
               {"sign_off", args.sign_off},
               {"reset_author", args.reset_author}};
  if (!args.paths.empty()) json["paths"] = args.paths;
  for (const auto& [name, value] : {std::pair("message", args.message),
                                    {"fixup", args.fixup},
                                    {"directory", args.directory},
                                    {"author", args.author}}) {
    if (!value.empty()) json[name] = value;
  }
  return json;
}

/// git must not run out here in a sandboxed agent's checkout, so only its remotes are read.
api::CallPlan plan_for_sandbox(const Arguments& args, const api::Context& context) {
  std::error_code ignored;
  const Path directory = std::filesystem::current_path(ignored) / args.directory;
  const git::GitFolder checkout =
      git::find_git_folder(directory).value_or(git::GitFolder{directory, directory, directory});
  const std::vector<std::string> remotes =
      git::remotes_on(git::host_of(context.settings.host), checkout);
  return {.actions = {{.effect = policy::Effect::commit,
                       .repository = remotes.empty() ? checkout.top.native() : remotes.front(),
                       .paths = args.paths}}};
}

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  TRY(context.workspace.check_unambiguous(args.directory));
  if (context.workspace.is_sandboxed()) return plan_for_sandbox(args, context);
  const auto [tree, directory] = TRY(context.workspace.open(args.directory));
  args.tree = tree;
  args.plan = TRY(git::plan_commit(tree, directory, args));
  const git::HeadState& head_state = args.plan.head_state;
  git::StagedCommit staged = TRY(context.workspace.preview(tree, args.plan));

  const std::vector<std::string> remotes =
      git::remotes_on(git::host_of(context.settings.host), tree);
  policy::Action action{.effect = policy::Effect::commit,
                        .repository = remotes.empty() ? tree.top.native() : remotes.front(),
                        .ref = head_state.branch};
  for (const git::Change& change : staged.changes) action.paths.push_back(change.path);
  std::string approval_key = staged.tree;
  return api::CallPlan{.actions = {std::move(action)},
                       .additions =
                           [staged = std::move(staged),
                            bases = head_state.bases](const git::AdditionVisitor& visit) {
                             return git::for_each_addition(staged.view, bases, staged.tree, visit);
                           },
                       .approval_key = std::move(approval_key)};
}

Error commit_error(const git::CommitOutcome& outcome) {
  if (outcome.failed_hook.empty()) {
    return {ErrorKind::failed, "git commit failed, and nothing was committed",
            "Fix what git reports, and call again. Only the user can set an identity or "
            "unlock a signing key."};
  }
  return {ErrorKind::failed,
          fmt::format("the {} hook failed, and nothing was committed", outcome.failed_hook),
          "Fix what it reports, and call again; hooks cannot be skipped. If it rewrote files, "
          "name them in paths or stage them again."};
}

/// Compares a commit with its first parent.
Result<Json> diffstat(const git::WorkTree& tree, const std::string& commit) {
  const std::string listing =
      TRY(tree.run({"diff-tree", "-r", "-M", "-z", "--numstat", "--root", "--no-commit-id",
                    "--diff-merges=first-parent", "--ignore-submodules=none", commit, "--"}));
  std::size_t files_changed = 0;
  std::int64_t insertions = 0;
  std::int64_t deletions = 0;
  Json files = Json::array();
  for (std::string_view rest = listing; !rest.empty(); ++files_changed) {
    const std::optional<std::int64_t> added = parse_integer(take_until(rest, '\t'));
    const std::optional<std::int64_t> removed = parse_integer(take_until(rest, '\t'));
    const std::string_view path = take_until(rest, '\0');
    Json file = {{"path", path}};
    // For a rename, the old and the new path follow an empty one.
    if (path.empty()) {
      file["renamed_from"] = take_until(rest, '\0');
      file["path"] = take_until(rest, '\0');
    }
    if (added && removed) {
      file.update({{"insertions", *added}, {"deletions", *removed}});
    } else {
      file["binary"] = true;
    }
    insertions += added.value_or(0);
    deletions += removed.value_or(0);
    if (files.size() < max_files_listed) files.push_back(std::move(file));
  }
  return Json{{"files_changed", files_changed},
              {"insertions", insertions},
              {"deletions", deletions},
              {"files", std::move(files)}};
}

/// The commit is made, so its result must fit whatever the limit is.
Result<api::Page> fit_files(const Json& whole, std::size_t budget) {
  api::Page page{.data = whole};
  if (!whole.contains("diffstat")) return page;
  Json& stat = page.data["diffstat"];
  api::truncate_to_fit(stat["files"], budget / 2, 0);
  if (stat["files"].size() < stat["files_changed"].get<std::size_t>()) {
    page.notes.push_back(fmt::format("The diffstat lists the first {}; `git show --stat` has all.",
                                     pluralize(stat["files"].size(), "file")));
  }
  return page;
}

std::vector<std::string> notes_for(const git::WorkTree& tree, const git::CommitPlan& plan) {
  std::vector<std::string> notes;
  const git::HeadState& head_state = plan.head_state;
  if (!head_state.in_progress.empty() && !plan.selection.paths.empty()) {
    notes.push_back(fmt::format("This concluded a {}, so all that was staged went in too.",
                                head_state.in_progress));
  }
  if (is_present(tree.git_dir / "rebase-merge") ||
      is_present(tree.git_dir / "rebase-apply/rebasing")) {
    notes.emplace_back("A rebase is in progress: continue with `git rebase --continue`.");
  } else if (is_present(tree.git_dir / "sequencer") && !head_state.in_progress.empty()) {
    notes.push_back(fmt::format("More commits are waiting: continue with `git {} --continue`.",
                                head_state.in_progress));
  } else if (head_state.branch.empty()) {
    notes.emplace_back(
        "HEAD is detached. To keep the commit on a branch, run `git switch -c NAME`.");
  }
  return notes;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  if (context.workspace.is_sandboxed())
    return context.workspace.call_in_sandbox("git_commit", as_json(args));
  const git::WorkTree& tree = args.tree.value();  // NOLINT(*-optional-access): set by prepare.
  git::CommitOutcome outcome = TRY(context.workspace.commit(tree, args.plan));
  api::Reply reply{.output = std::move(outcome.output)};
  if (outcome.commit.empty()) {
    reply.failure = commit_error(outcome);
    return reply;
  }

  // From here on, an error would make the caller commit twice.
  const std::string& branch = args.plan.head_state.branch;
  reply.data = {{"sha", outcome.commit},
                {"branch", branch.empty() ? Json() : Json(branch)},
                {"subject", git::subject_of(tree, outcome.commit).value_or("")},
                {"repository", tree.top.native()}};
  reply.notes = notes_for(tree, args.plan);
  reply.pager = fit_files;
  const Result<Json> stats = diffstat(tree, outcome.commit);
  if (stats) reply.data["diffstat"] = *stats;
  if (!stats && !outcome.later_error) outcome.later_error = stats.error();
  if (outcome.later_error) {
    reply.notes.push_back("The commit was made, but a later step failed: " +
                          outcome.later_error->cause);
  }
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "git_commit",
       .title = "Make a local commit",
       .description =
           "Commit in a local checkout, in place of `git commit`: the named paths, or else what is "
           "staged. Also amends, makes a fixup, and concludes a merge, cherry-pick or revert. It "
           "uses the user's identity, signing and hooks, refuses to add a secret, and pushes "
           "nothing.",
       .toolset = "workspace",
       .mutability = api::Mutability::changes,
       .time_limit = std::chrono::minutes(10),
       .items = {{.texts = {{"subject"}}}}},
      {
          api::optional("message", &Arguments::message,
                        "The whole message, kept as typed. Optional with amend or fixup, and to "
                        "conclude a merge, cherry-pick or revert",
                        {.max_length = 65'536, .format = api::StringFormat::text}),
          api::optional(
              "paths", &Arguments::paths,
              "Files or folders to commit as they are now: new, changed or deleted; both names "
              "of a rename. Literal, and relative to directory. Other staged work stays out",
              {.min_length = 1, .format = api::StringFormat::text, .max_items = 1000}),
          api::optional("all", &Arguments::all,
                        "Commit every change to tracked files, as `git commit -a` does"),
          api::optional("amend", &Arguments::amend,
                        "Replace the last commit. Without message, it keeps its own"),
          api::optional("fixup", &Arguments::fixup,
                        "The commit that this one fixes, for `git rebase --autosquash`"),
          api::optional("directory", &Arguments::directory,
                        "A folder of the checkout, worktree or submodule. By default, the "
                        "server's working directory"),
          api::optional("allow_empty", &Arguments::allow_empty, "Commit even if nothing changes"),
          api::optional("sign_off", &Arguments::sign_off, "Add the user's Signed-off-by line"),
          api::optional("author", &Arguments::author, "Another author, as `Name <address>`",
                        {.max_length = 256}),
          api::optional("reset_author", &Arguments::reset_author,
                        "With amend, make the user the author"),
      },
      prepare, run,
      api::irreversible(
          "A local commit loses nothing: `git reset --soft HEAD@{1}` takes back the last one."));
}

}  // namespace hubward::tools::git_commit
