#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::delete_file {
namespace {

struct Arguments : committing::CommitArgs {
  std::string path;
};

Result<api::CallPlan> prepare(Arguments& arguments, const api::Context& context) {
  const committing::FileChange change{.path = arguments.path, .removes = true};
  return plan_commit(arguments, {&change, 1}, {}, context);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  committing::CreatedCommit made = TRY(make_commit(arguments, context));
  return api::Reply{.data = {{"commit", std::move(made.commit)}, {"content", nullptr}}};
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
                       api::required("path", &Arguments::path, "", {.form = StringFormat::path})},
                      prepare, run, inverses::commit);
}

}  // namespace hubward::tools::delete_file
