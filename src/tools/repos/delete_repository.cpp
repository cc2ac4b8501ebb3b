#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::delete_repository {
namespace {

struct Arguments : InRepository {
  std::int64_t id = 0;
};

/// Refuses an old name, which redirects to a repository other than the one the user would type.
Result<Json> look_at(const Arguments& arguments, const api::Context& context) {
  Json repository = TRY(context.github.get(arguments.route()));
  const std::string_view name = string_at(repository, "full_name");
  if (!equal_ignoring_case(name, arguments.full_name()) || !integer_at(repository, "id")) {
    return fail(ErrorKind::refused,
                fmt::format("{} has been renamed or moved", arguments.full_name()),
                "Use the name that it has now.");
  }
  return repository;
}

Result<api::CallPlan> prepare(Arguments& arguments, const api::Context& context) {
  const Json repository = TRY(look_at(arguments, context));
  const auto count = [&](std::string_view field) {
    return integer_at(repository, field).value_or(0);
  };
  arguments.id = count("id");
  const std::string name(string_at(repository, "full_name"));
  const std::string preview = fmt::format(
      "Delete the {} repository {}, with its code, issues, pull requests, releases and settings\n"
      "stars: {}, forks: {}, open issues and pull requests: {}\nlast push: {}",
      member(repository, "private") == true ? "private" : "public", name, count("stargazers_count"),
      count("forks_count"), count("open_issues_count"), string_at(repository, "pushed_at"));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_repository, .repository = name}},
      .pin = fmt::to_string(arguments.id),
      .preview = [preview](const api::Context& /*context*/) { return std::string(preview); },
      .to_be_typed = name};
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  if (integer_at(TRY(look_at(arguments, context)), "id") != arguments.id) {
    return fail(ErrorKind::refused,
                fmt::format("{} is no longer the repository that was approved, so nothing was done",
                            arguments.full_name()));
  }
  TRY(context.github.remove(arguments.route()));
  return api::Reply{.data = {{"deleted", arguments.full_name()}}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "delete_repository",
       .title = "Delete a repository",
       .description = "Delete a repository. The user has to type its name first.",
       .toolset = "repos",
       .mutability = api::Mutability::changes,
       .scopes = {"delete_repo", "repo"},
       .is_by_request = true,
       .needs_all_scopes = true},
      {owner(), repo()}, prepare, run,
      api::final_since(
          "GitHub's API cannot bring back a repository; its website may, for a while."));
}

}  // namespace hubward::tools::delete_repository
