#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::push_files {
namespace {

constexpr std::int64_t most_files = 1000;

struct Arguments : committing::Committing {
  std::vector<committing::FileChange> files;
};

Result<gate::Intent> prepare(Arguments& arguments, const gate::Context& context) {
  return plan_commit(arguments, arguments.files,
                     {.creates_branch = true, .overwrites_without_sha = true}, context);
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  committing::Made made = TRY(make_commit(arguments, context));
  return gate::Reply{.data = std::move(made.ref), .notes = std::move(made.notes)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "push_files",
       .title = "Commit several files",
       .description =
           "Change several files on GitHub in one commit. Each takes one of content (overwrites), "
           "edits or delete. A missing branch is created from the default one.",
       .toolset = "repos",
       .nature = gate::Nature::changes,
       .scopes = {"repo"}},
      {owner(), repo(), committing::branch(), committing::message(),
       gate::list_of("files", &Arguments::files, "", committing::file_change_bindings(),
                     {.fewest_items = 1, .most_items = most_files}),
       gate::optional("expectedHeadSha", &Arguments::expected_head,
                      "Fail unless the branch is at this commit", {.form = Form::sha}),
       committing::allow_symlink_write()},
      prepare, run,
      {"reverts the commit with a new one, or deletes the branch if the call creates it",
       inverses::commit.stays, true});
}

}  // namespace hubward::tools::push_files
