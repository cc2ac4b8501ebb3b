#include "tools/api/search.hpp"

namespace hubward::tools::search_repositories {
namespace {

struct Arguments : SearchArgs {
  bool minimal_output = true;
};

const api::Shape& minimal() {
  static const api::Shape shape = api::Shape{"id",
                                             "name",
                                             "full_name",
                                             api::prose("description?"),
                                             "html_url",
                                             "language?",
                                             "stargazers_count",
                                             "forks_count",
                                             "open_issues_count",
                                             "updated_at?",
                                             "created_at?",
                                             api::phrase("topics?"),
                                             "private",
                                             "fork",
                                             "archived",
                                             "default_branch?"}
                                      .in_repo("full_name");
  return shape;
}

/// With the texts that only `minimal_output=false` shows.
std::vector<api::ItemSpec> item_specs() {
  std::vector<api::ItemSpec> items = minimal().items("items");
  for (const char* field : {"homepage", "custom_properties"}) {
    items.front().texts.push_back({field, api::TextKind::phrase});
  }
  return items;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  static const api::Shape whole = api::Shape(minimal()).keep_rest();
  return search_github(context, github::Route() / "search" / "repositories", args.query, args,
                       args.minimal_output ? minimal() : whole);
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "search_repositories",
       .title = "Search repositories",
       .description = "Find repositories by name, description or topic.",
       .toolset = "repos",
       .scopes = {"repo"},
       .items = item_specs()},
      {query("e.g. 'parser org:o language:go stars:>100'"),
       sort({"stars", "forks", "help-wanted-issues", "updated"}), order(),
       api::optional("minimal_output", &Arguments::minimal_output, "false gives every field"),
       page(), per_page()},
      search_action, run);
}

}  // namespace hubward::tools::search_repositories
