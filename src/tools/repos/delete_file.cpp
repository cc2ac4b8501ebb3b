#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::delete_file {
namespace {

struct Arguments : committing::CommitArgs {
  std::string path;
};

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const committing::FileChange change{.path = args.path, .removes = true};
  return plan_commit(args, {&change, 1}, {}, context);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  committing::CreatedCommit created = TRY(make_commit(args, context));
  return api::Reply{.data = {{"commit", std::move(created.commit)}, {"content", nullptr}}};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "delete_file",
                       .title = "Delete a file",
                       .description = "Commit the deletion of one file on GitHub.",
                       .toolset = "repos",
                       .mutability = api::Mutability::changes,
                       .scopes = {"repo"}},
                      {owner(), repo(), committing::branch(), committing::message(),
                       api::required("path", &Arguments::path, "", {.format = StringFormat::path})},
                      prepare, run, inverses::commit);
}

}  // namespace hubward::tools::delete_file
