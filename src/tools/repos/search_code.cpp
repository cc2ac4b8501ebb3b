#include "tools/common/searching.hpp"

namespace hubward::tools::search_code {
namespace {

struct Arguments : Searching {
  std::vector<std::string> fields;
};

const gate::Shape& hit() {
  static const gate::Shape shape =
      gate::Shape{"name", "path", "sha", "repository=repository/full_name", "text_matches?"}.in(
          "repository");
  return shape;
}

Result<gate::Reply> run(const Arguments& arguments, const gate::Context& context) {
  gate::Reply reply =
      TRY(find_on_github(context, github::Route() / "search" / "code", arguments.query, arguments,
                         hit(), "application/vnd.github.text-match+json"));
  reply.selection = {"items", arguments.fields};
  return reply;
}

}  // namespace

gate::Tool tool() {
  return gate::declare(
      {.name = "search_code",
       .title = "Search code",
       .description = "Search files on GitHub. Covers default branches only.",
       .toolset = "repos",
       .nature = gate::Nature::reads,
       .scopes = {"repo"},
       .items = hit().items("items")},
      {query("Words and qualifiers, e.g. 'parse repo:o/r language:go path:src'; no regex"),
       gate::optional("sort", &Searching::sort, "Only 'indexed'",
                      {.choices = {"indexed"}, .hides_choices = true}),
       order(),
       gate::optional("fields", &Arguments::fields, "Keep only these",
                      {.choices = {"name", "path", "sha", "repository", "text_matches"}}),
       page(), per_page()},
      reads_anywhere, run);
}

}  // namespace hubward::tools::search_code
