#include "tools/api/search.hpp"

namespace hubward::tools::search_code {
namespace {

struct Arguments : SearchArgs {
  std::vector<std::string> fields;
};

const api::Shape& match() {
  static const api::Shape shape =
      api::Shape{"name", "path", "sha", "repository=repository/full_name", "text_matches?"}.in_repo(
          "repository");
  return shape;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  api::Reply reply = TRY(search_github(context, github::Route() / "search" / "code", args.query,
                                       args, match(), "application/vnd.github.text-match+json"));
  reply.selection = {"items", args.fields};
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "search_code",
       .title = "Search code",
       .description = "Search files on GitHub. Covers default branches only.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = match().items("items")},
      {query("Words and qualifiers, e.g. 'parse repo:o/r language:go path:src'; no regex"),
       api::optional("sort", &SearchArgs::sort, "Only 'indexed'",
                     {.choices = {"indexed"}, .hides_choices = true}),
       order(),
       api::optional("fields", &Arguments::fields, "Keep only these",
                     {.choices = {"name", "path", "sha", "repository", "text_matches"}}),
       page(), per_page()},
      search_action, run);
}

}  // namespace hubward::tools::search_code
