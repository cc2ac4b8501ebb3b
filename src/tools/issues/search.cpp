#include "tools/issues/search.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/body_pagers.hpp"
#include "tools/issues/fields.hpp"

namespace hubward::tools::issues {
namespace {

/// Returns the qualifier for `owner` and `repo`, or "". A qualifier in the query takes precedence.
std::string scope_qualifier(const IssueSearchArgs& args) {
  const auto has = [&](std::string_view name) { return has_qualifier(args.query, name); };
  if (args.owner.empty() || has("repo")) return {};
  if (!args.repo.empty()) return fmt::format("repo:{}/{}", args.owner, args.repo);
  return has("org") || has("user") ? "" : "user:" + args.owner;
}

}  // namespace

const api::Shape& summary_shape() {
  static const api::Shape account{"login"};
  static const api::Shape named{"name"};
  static const api::Shape milestone{"number", api::phrase("title")};
  static const api::Shape type{api::phrase("name")};
  static const api::Shape pull_request{"html_url", "merged_at?"};
  static const api::Shape reactions{"total_count", "+1?",     "-1?",     "laugh?", "confused?",
                                    "heart?",      "hooray?", "rocket?", "eyes?"};
  static const api::Shape shape = api::Shape{"id",
                                             "number",
                                             api::prose("title"),
                                             api::prose("body?"),
                                             "state",
                                             "state_reason?",
                                             "draft?",
                                             "locked?",
                                             "html_url",
                                             {"user?", account},
                                             "author_association?",
                                             {"labels?", named},
                                             {"assignee?", account},
                                             {"assignees?", account},
                                             {"milestone?", milestone},
                                             "comments",
                                             {"reactions?", reactions},
                                             "created_at",
                                             "updated_at",
                                             "closed_at?",
                                             {"closed_by?", account},
                                             {"type?", type},
                                             "repository_url",
                                             {"pull_request?", pull_request},
                                             api::phrase("field_values?=issue_field_values")}
                                      .authored_by("user/login")
                                      .in_repo("repository_url");
  return shape;
}

api::Bindings<IssueSearchArgs> search_parameters(
    std::string_view query_help, const std::vector<std::string_view>& extra_fields) {
  std::vector<std::string_view> fields = {
      "number",    "title",      "body",       "state",     "state_reason",
      "draft",     "locked",     "html_url",   "user",      "author_association",
      "labels",    "assignee",   "assignees",  "milestone", "comments",
      "reactions", "created_at", "updated_at", "closed_at", "closed_by"};
  fields.insert(fields.end(), extra_fields.begin(), extra_fields.end());
  return {query(query_help),
          api::optional("owner", &IssueSearchArgs::owner, "", {.format = StringFormat::slug}),
          api::optional("repo", &IssueSearchArgs::repo, "", {.format = StringFormat::slug}),
          sort({"comments", "reactions", "reactions-+1", "reactions--1", "reactions-smile",
                "reactions-thinking_face", "reactions-heart", "reactions-tada", "interactions",
                "created", "updated"}),
          order(),
          api::optional("fields", &IssueSearchArgs::fields, "Return only these",
                        {.choices = std::move(fields)}),
          page(),
          per_page()};
}

Result<policy::Actions> prepare_search(IssueSearchArgs& args, const api::Context& context) {
  const std::string scope = scope_qualifier(args);
  std::string_view repository = scope;
  if (!consume_prefix(repository, "repo:")) return search_action(args, context);
  return policy::Actions{{.effect = Effect::read, .repository = std::string(repository)}};
}

Result<api::Reply> search(const IssueSearchArgs& args, const api::Context& context,
                          const SearchKind& kind) {
  std::string terms = args.query;
  if (!has_qualifier(terms, kind.qualifier)) {
    terms = fmt::format("{} {}", kind.qualifier, terms);
  }
  const std::string scope = scope_qualifier(args);
  if (!scope.empty()) terms = fmt::format("{} {}", scope, terms);

  // Only the advanced search supports issue fields.
  const github::Route route =
      (github::Route() / "search" / "issues")
          .with("advanced_search", contains(args.query, "field.") ? "true" : "")
          .with("search_type", args.search_type == "keyword" ? "" : args.search_type);
  api::Reply reply = TRY(search_github(context, route, terms, args, summary_shape()));
  simplify_field_values(reply.data, "items");
  reply.pager = with_short_bodies(std::move(reply.pager), "items", kind.read_tool);
  reply.selection = {"items", args.fields};
  if (args.owner.empty() && !args.repo.empty()) {
    reply.notes.emplace_back("repo was ignored, since it needs owner.");
  }
  return reply;
}

}  // namespace hubward::tools::issues
