#include "tools/repos/committing/commit.hpp"

namespace hubward::tools::delete_file {
namespace {

struct Arguments : committing::Committing {
  std::string path;
};

Result<gate::Intent> prepare(Arguments& arguments, const gate::Context& context) {
  const committing::FileChange change{.path = arguments.path, .removes = true};
  return plan_commit(arguments, {&change, 1}, {}, context);
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  committing::Made made = TRY(make_commit(arguments, context));
  return gate::Reply{.data = {{"commit", std::move(made.commit)}, {"content", nullptr}}};
}

}  // namespace

gate::Tool tool() {
  return gate::declare({.name = "delete_file",
                        .title = "Delete a file",
                        .description = "Commit the deletion of one file on GitHub.",
                        .toolset = "repos",
                        .nature = gate::Nature::changes,
                        .scopes = {"repo"}},
                       {owner(), repo(), committing::branch(), committing::message(),
                        gate::required("path", &Arguments::path, "", {.form = Form::path})},
                       prepare, run, inverses::commit);
}

}  // namespace hubward::tools::delete_file
