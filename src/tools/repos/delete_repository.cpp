#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/repository_arguments.hpp"

namespace hubward::tools::delete_repository {
namespace {

struct Arguments : RepoArgs {
  std::int64_t id = 0;
};

/// Refuses an old name, which redirects to a repository other than the one the user would type.
Result<Json> fetch_repository(const Arguments& args, const api::Context& context) {
  Json repository = TRY(context.github.get(args.route()));
  const std::string_view name = string_at(repository, "full_name");
  if (!equal_ignoring_case(name, args.full_name()) || !integer_at(repository, "id")) {
    return fail(ErrorKind::refused, fmt::format("{} has been renamed or moved", args.full_name()),
                "Use the name that it has now.");
  }
  return repository;
}

Result<api::CallPlan> prepare(Arguments& args, const api::Context& context) {
  const Json repository = TRY(fetch_repository(args, context));
  const auto count = [&](std::string_view field) {
    return integer_at(repository, field).value_or(0);
  };
  args.id = count("id");
  const std::string name(string_at(repository, "full_name"));
  const std::string preview = fmt::format(
      "Delete the {} repository {}, with its code, issues, pull requests, releases and settings\n"
      "stars: {}, forks: {}, open issues and pull requests: {}\nlast push: {}",
      member(repository, "private") == true ? "private" : "public", name, count("stargazers_count"),
      count("forks_count"), count("open_issues_count"), string_at(repository, "pushed_at"));
  return api::CallPlan{
      .actions = {{.effect = Effect::delete_repository, .repository = name}},
      .approval_key = fmt::to_string(args.id),
      .preview = [preview](const api::Context& /*context*/) { return std::string(preview); },
      .confirmation_text = name};
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  if (integer_at(TRY(fetch_repository(args, context)), "id") != args.id) {
    return fail(ErrorKind::refused,
                fmt::format("{} is no longer the repository that was approved, so nothing was done",
                            args.full_name()));
  }
  TRY(context.github.remove(args.route()));
  return api::Reply{.data = {{"deleted", args.full_name()}}};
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
       .is_opt_in = true,
       .needs_all_scopes = true},
      {owner(), repo()}, prepare, run,
      api::irreversible(
          "GitHub's API cannot bring back a repository; its website may, for a while."));
}

}  // namespace hubward::tools::delete_repository
