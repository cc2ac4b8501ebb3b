#include "protocols/github/heads.hpp"
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::create_branch {
namespace {

using github::Head;
using github::Heads;

struct Arguments : InRepository {
  std::string branch;
  std::string from_branch;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& /*context*/) {
  arguments.branch = github::short_branch_name(arguments.branch);
  return policy::Actions{{.effect = Effect::create_branch,
                          .repository = arguments.full_name(),
                          .ref = arguments.branch}};
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const Heads heads(context.github, arguments.route());
  std::string source = github::short_branch_name(arguments.from_branch);
  if (source.empty()) source = TRY(heads.default_branch());
  const Head head = TRY(heads.find(source));
  if (head.state == Head::State::no_such_branch) return heads.explain_missing(source);
  if (head.state == Head::State::empty_repository) {
    return fail(ErrorKind::refused, "the repository has no commit to branch from",
                "Make the first with push_files.");
  }
  Json ref = TRY(heads.create(arguments.branch, head.sha));
  context.trail.made(
      undo::resources::branch,
      {{"repository", arguments.full_name()}, {"branch", arguments.branch}, {"commit", head.sha}},
      {{"head", head.sha}});
  return api::Reply{.data = std::move(ref)};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "create_branch",
                       .title = "Create a branch",
                       .description = "Create a branch on GitHub.",
                       .toolset = "repos",
                       .mutability = api::Mutability::adds,
                       .scopes = {"repo"}},
                      {owner(), repo(),
                       api::required("branch", &Arguments::branch, "", {.form = StringFormat::ref}),
                       api::optional("from_branch", &Arguments::from_branch,
                                     "Default: the default branch", {.form = StringFormat::ref})},
                      prepare, run, {"deletes the branch", {}, true});
}

}  // namespace hubward::tools::create_branch
