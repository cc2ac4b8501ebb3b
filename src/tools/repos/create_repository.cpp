#include "tools/api/shared_shapes.hpp"
#include "tools/repos/new_repository.hpp"

namespace hubward::tools::create_repository {
namespace {

struct Arguments : NewRepository {
  std::string name;
  std::string description;
  bool is_private = true;
  bool has_readme = false;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  const std::string repository = TRY(args.destination(args.name, context));
  const auto visibility =
      args.is_private ? policy::Visibility::private_ : policy::Visibility::public_;
  policy::Actions actions{
      {.effect = Effect::create_repository, .repository = repository, .visibility = visibility}};
  if (!args.is_private && !args.description.empty()) {
    actions.push_back(
        {.effect = Effect::publish, .repository = repository, .visibility = visibility});
  }
  return actions;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const github::Route account = args.organization.empty()
                                    ? github::Route() / "user"
                                    : github::Route() / "orgs" / args.organization;
  const Json created =
      TRY(context.github.post(account / "repos", {{"name", args.name},
                                                  {"description", args.description},
                                                  {"private", args.is_private},
                                                  {"auto_init", args.has_readme}}));
  return api::Reply{.data = shapes::id_and_url(created)};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "create_repository",
       .title = "Create a repository",
       .description = "Create a repository.",
       .toolset = "repos",
       .mutability = api::Mutability::adds,
       .scopes = {"repo"}},
      {api::required("name", &Arguments::name, "", {.format = StringFormat::slug}),
       api::optional("description", &Arguments::description, "", {.format = StringFormat::prose}),
       NewRepository::binding(), api::optional("private", &Arguments::is_private, ""),
       api::optional("autoInit", &Arguments::has_readme, "Start with a README")},
      prepare, run, inverses::new_repository);
}

}  // namespace hubward::tools::create_repository
