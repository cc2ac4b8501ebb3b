#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::push_files {
namespace {

constexpr std::int64_t most_files = 1000;

struct Arguments : committing::CommitArgs {
  std::vector<committing::FileChange> files;
};

Result<api::CallPlan> prepare(Arguments& arguments, const api::Context& context) {
  return plan_commit(arguments, arguments.files,
                     {.creates_branch = true, .overwrites_without_sha = true}, context);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  committing::CreatedCommit made = TRY(make_commit(arguments, context));
  return api::Reply{.data = std::move(made.ref), .notes = std::move(made.notes)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "push_files",
       .title = "Commit several files",
       .description =
           "Change several files on GitHub in one commit. Each takes one of content (overwrites), "
           "edits or delete. A missing branch is created from the default one.",
       .toolset = "repos",
       .mutability = api::Mutability::changes,
       .scopes = {"repo"}},
      {owner(), repo(), committing::branch(), committing::message(),
       api::list_of("files", &Arguments::files, "", committing::file_change_bindings(),
                    {.fewest_items = 1, .most_items = most_files}),
       api::optional("expectedHeadSha", &Arguments::expected_head,
                     "Fail unless the branch is at this commit", {.form = StringFormat::sha}),
       committing::allow_symlink_write()},
      prepare, run,
      {"reverts the commit with a new one, or deletes the branch if the call creates it",
       inverses::commit.stays, true});
}

}  // namespace hubward::tools::push_files
