#include "tools/api/repository_arguments.hpp"
#include "tools/api/shape.hpp"

namespace hubward::tools::get_me {
namespace {

struct Arguments {};

/// The profile is the user's own text, so nothing in it is marked as untrusted.
const api::Shape& profile_shape() {
  static const api::Shape details{"name?",
                                  "company?",
                                  "blog?",
                                  "location?",
                                  "email?",
                                  "hireable?",
                                  "bio?",
                                  "twitter_username?",
                                  "public_repos",
                                  "public_gists",
                                  "followers",
                                  "following",
                                  "created_at",
                                  "updated_at",
                                  "private_gists?",
                                  "total_private_repos?",
                                  "owned_private_repos?"};
  static const api::Shape shape =
      api::Shape{"login", "id?", "profile_url?=html_url", "avatar_url?", {"details=", details}}
          .authored_by("login");
  return shape;
}

Result<policy::Actions> prepare(Arguments& /*arguments*/, const api::Context& /*context*/) {
  return policy::Actions{{.visibility = policy::Visibility::personal}};
}

Result<api::Reply> run(const Arguments& /*arguments*/, const api::Context& context) {
  const Json user = TRY(context.github.get(github::Route() / "user"));
  return api::Reply{.data = profile_shape().of(user)};
}

}  // namespace

api::Tool tool() {
  return api::declare({.name = "get_me",
                       .title = "Get my profile",
                       .description = "Get the login and profile of the user whom you act for.",
                       .toolset = "context",
                       .items = profile_shape().items(),
                       .app = "get-me"},
                      {}, prepare, run);
}

}  // namespace hubward::tools::get_me
