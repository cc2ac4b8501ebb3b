#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::push_files {
namespace {

constexpr std::int64_t max_files = 1000;

struct Arguments : committing::CommitArgs {
  std::vector<committing::FileChange> files;
};

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  return plan_commit(args, args.files, {.creates_branch = true, .overwrites_without_sha = true},
                     context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  committing::CreatedCommit created = TRY(make_commit(args, context));
  return api::Reply{.data = std::move(created.ref), .notes = std::move(created.notes)};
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
                    {.min_items = 1, .max_items = max_files}),
       api::optional("expectedHeadSha", &Arguments::expected_head,
                     "Fail unless the branch is at this commit", {.format = StringFormat::sha}),
       committing::allow_symlink_write()},
      prepare, run,
      {"reverts the commit with a new one, or deletes the branch if the call creates it",
       inverses::commit.caveat, true});
}

}  // namespace hubward::tools::push_files
