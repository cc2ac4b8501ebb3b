#include "tools/common/arguments.hpp"
#include "tools/repos/committing/heads.hpp"
#include "tools/resources/resources.hpp"

namespace hubward::tools::create_branch {
namespace {

using committing::Head;
using committing::Heads;

struct Arguments : InRepository {
  std::string branch;
  std::string from_branch;
};

Result<policy::Actions> prepare(Arguments& arguments, const gate::Context& /*context*/) {
  arguments.branch = committing::short_name(arguments.branch);
  return policy::Actions{{.effect = Effect::create_branch,
                          .repository = arguments.full_name(),
                          .ref = arguments.branch}};
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  const Heads heads(context.github, arguments.route());
  std::string source = committing::short_name(arguments.from_branch);
  if (source.empty()) source = TRY(heads.default_branch());
  const Head head = TRY(heads.find(source));
  if (head.state == Head::State::no_such_branch) return heads.explain_missing(source);
  if (head.state == Head::State::empty_repository) {
    return fail(Fault::refused, "the repository has no commit to branch from",
                "Make the first with push_files.");
  }
  Json ref = TRY(heads.create(arguments.branch, head.sha));
  context.trail.made(
      aspects::branch,
      {{"repository", arguments.full_name()}, {"branch", arguments.branch}, {"commit", head.sha}},
      {{"head", head.sha}});
  return gate::Reply{.data = std::move(ref)};
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "create_branch",
       .title = "Create a branch",
       .description = "Create a branch on GitHub.",
       .toolset = "repos",
       .nature = gate::Nature::adds,
       .scopes = {"repo"}},
      {owner(), repo(), gate::required("branch", &Arguments::branch, "", {.form = Form::ref}),
       gate::optional("from_branch", &Arguments::from_branch, "Default: the default branch",
                      {.form = Form::ref})},
      prepare, run, {"deletes the branch", {}, true});
}

}  // namespace hubward::tools::create_branch
