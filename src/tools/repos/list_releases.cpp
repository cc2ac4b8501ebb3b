#include "tools/api/paging.hpp"
#include "tools/api/shared_shapes.hpp"

namespace hubward::tools::list_releases {
namespace {

struct Arguments : RepoArgs, PageArgs {
  std::vector<std::string> fields;
};

const api::Shape& release() {
  static const api::Shape shape = api::Shape{"id",
                                             "tag_name",
                                             api::prose("name?"),
                                             api::prose("body?"),
                                             "html_url",
                                             "published_at?",
                                             "prerelease",
                                             "draft",
                                             {"author?", shapes::user()}}
                                      .authored_by("author/login")
                                      .private_if("draft");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  github::FetchedPage releases =
      TRY(context.github.fetch(args.paged(args.route() / "releases"), std::cref(release())));
  return api::Reply{.data = std::move(releases.body),
                    .pager = by_page(args, releases.has_next()),
                    .selection = {.names = args.fields}};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_releases",
       .title = "List releases",
       .description = "List releases, newest first.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = release().items(),
       .authored_by_writers = true},
      {owner(), repo(),
       api::optional("fields", &Arguments::fields, "Keep only these",
                     {.choices = {"id", "tag_name", "name", "body", "html_url", "published_at",
                                  "prerelease", "draft", "author"}}),
       page(), per_page()},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::list_releases
