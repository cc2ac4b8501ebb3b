#include "protocols/github/branches.hpp"
#include "tools/api/repository_arguments.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::create_branch {
namespace {

using github::Branches;
using github::BranchHead;

struct Arguments : RepoArgs {
  std::string branch;
  std::string from_branch;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& /*context*/) {
  args.branch = github::short_branch_name(args.branch);
  return policy::Actions{
      {.effect = Effect::create_branch, .repository = args.full_name(), .ref = args.branch}};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Branches heads(context.github, args.route());
  std::string source = github::short_branch_name(args.from_branch);
  if (source.empty()) source = TRY(heads.default_branch());
  const BranchHead head = TRY(heads.find(source));
  if (head.state == BranchHead::State::no_such_branch) return heads.explain_missing(source);
  if (head.state == BranchHead::State::empty_repository) {
    return fail(ErrorKind::refused, "the repository has no commit to branch from",
                "Make the first with push_files.");
  }
  Json ref = TRY(heads.create(args.branch, head.sha));
  context.write_recorder.record_creation(
      undo::resources::branch,
      {{"repository", args.full_name()}, {"branch", args.branch}, {"commit", head.sha}},
      {{"head", head.sha}});
  return api::Reply{.data = std::move(ref)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "create_branch",
       .title = "Create a branch",
       .description = "Create a branch on GitHub.",
       .toolset = "repos",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"}},
      {owner(), repo(),
       api::required("branch", &Arguments::branch, "", {.format = StringFormat::ref}),
       api::optional("from_branch", &Arguments::from_branch, "Default: the default branch",
                     {.format = StringFormat::ref})},
      prepare, run, {"deletes the branch", {}, true});
}

}  // namespace hubward::tools::create_branch
