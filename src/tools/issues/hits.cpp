#include "tools/issues/hits.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/bodies.hpp"
#include "tools/issues/fields.hpp"

namespace hubward::tools::issues {
namespace {

/// Returns the qualifier for `owner` and `repo`, or "". A qualifier in the query takes precedence.
std::string scope_of(const IssueSearch& arguments) {
  const auto has = [&](std::string_view name) { return has_qualifier(arguments.query, name); };
  if (arguments.owner.empty() || has("repo")) return {};
  if (!arguments.repo.empty()) return fmt::format("repo:{}/{}", arguments.owner, arguments.repo);
  return has("org") || has("user") ? "" : "user:" + arguments.owner;
}

}  // namespace

const api::Shape& hit() {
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
                                      .by("user/login")
                                      .in("repository_url");
  return shape;
}

api::Bindings<IssueSearch> search_parameters(std::string_view about_query,
                                             const std::vector<std::string_view>& own_fields) {
  std::vector<std::string_view> fields = {
      "number",    "title",      "body",       "state",     "state_reason",
      "draft",     "locked",     "html_url",   "user",      "author_association",
      "labels",    "assignee",   "assignees",  "milestone", "comments",
      "reactions", "created_at", "updated_at", "closed_at", "closed_by"};
  fields.insert(fields.end(), own_fields.begin(), own_fields.end());
  return {query(about_query),
          api::optional("owner", &IssueSearch::owner, "", {.form = StringFormat::slug}),
          api::optional("repo", &IssueSearch::repo, "", {.form = StringFormat::slug}),
          sort({"comments", "reactions", "reactions-+1", "reactions--1", "reactions-smile",
                "reactions-thinking_face", "reactions-heart", "reactions-tada", "interactions",
                "created", "updated"}),
          order(),
          api::optional("fields", &IssueSearch::fields, "Return only these",
                        {.choices = std::move(fields)}),
          page(),
          per_page()};
}

Result<policy::Actions> prepare_search(IssueSearch& arguments, const api::Context& context) {
  const std::string scope = scope_of(arguments);
  std::string_view repository = scope;
  if (!consume_prefix(repository, "repo:")) return reads_anywhere(arguments, context);
  return policy::Actions{{.effect = Effect::read, .repository = std::string(repository)}};
}

Result<api::Reply> search(const IssueSearch& arguments, const api::Context& context,
                          const SearchKind& sought) {
  std::string terms = arguments.query;
  if (!has_qualifier(terms, sought.qualifier)) {
    terms = fmt::format("{} {}", sought.qualifier, terms);
  }
  const std::string scope = scope_of(arguments);
  if (!scope.empty()) terms = fmt::format("{} {}", scope, terms);

  // Only the advanced search supports issue fields.
  const github::Route route =
      (github::Route() / "search" / "issues")
          .with("advanced_search", contains(arguments.query, "field.") ? "true" : "")
          .with("search_type", sought.by_meaning ? "semantic" : "");
  api::Reply reply = TRY(find_on_github(context, route, terms, arguments, hit()));
  simplify_field_values(reply.data, "items");
  reply.pager = with_short_bodies(std::move(reply.pager), "items", sought.reader);
  reply.selection = {"items", arguments.fields};
  if (arguments.owner.empty() && !arguments.repo.empty()) {
    reply.notes.emplace_back("repo was ignored, since it needs owner.");
  }
  return reply;
}

}  // namespace hubward::tools::issues
