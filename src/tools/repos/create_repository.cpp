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

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  const std::string repository = TRY(arguments.destination(arguments.name, context));
  const auto visibility =
      arguments.is_private ? policy::Visibility::restricted : policy::Visibility::everyone;
  policy::Actions actions{
      {.effect = Effect::create_repository, .repository = repository, .visibility = visibility}};
  if (!arguments.is_private && !arguments.description.empty()) {
    actions.push_back(
        {.effect = Effect::publish, .repository = repository, .visibility = visibility});
  }
  return actions;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const github::Route account = arguments.organization.empty()
                                    ? github::Route() / "user"
                                    : github::Route() / "orgs" / arguments.organization;
  const Json created =
      TRY(context.github.post(account / "repos", {{"name", arguments.name},
                                                  {"description", arguments.description},
                                                  {"private", arguments.is_private},
                                                  {"auto_init", arguments.has_readme}}));
  return api::Reply{.data = shapes::receipt(created)};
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
      {api::required("name", &Arguments::name, "", {.form = StringFormat::slug}),
       api::optional("description", &Arguments::description, "", {.form = StringFormat::prose}),
       NewRepository::binding(), api::optional("private", &Arguments::is_private, ""),
       api::optional("autoInit", &Arguments::has_readme, "Start with a README")},
      prepare, run, inverses::new_repository);
}

}  // namespace hubward::tools::create_repository
