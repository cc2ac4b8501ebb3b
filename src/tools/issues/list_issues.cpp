#include <fmt/format.h>

#include "tools/api/paging.hpp"
#include "tools/api/shape.hpp"
#include "tools/issues/bodies.hpp"
#include "tools/issues/fields.hpp"

namespace hubward::tools::list_issues {
namespace {

struct FieldFilter {
  std::string field_name;
  std::string value;
};

struct Arguments : InRepository, Paged {
  std::string state;
  std::vector<std::string> labels;
  std::string order_by;
  std::string direction;
  std::string since;
  std::vector<FieldFilter> field_filters;
  std::vector<std::string> fields;
  std::string after;
};

constexpr std::string_view listing = R"(
query($owner: String!, $repo: String!, $first: Int!, $after: String, $states: [IssueState!],
      $labels: [String!], $order: IssueOrder, $filters: IssueFilters) {
  repository(owner: $owner, name: $repo) {
    issues(first: $first, after: $after, states: $states, labels: $labels, orderBy: $order,
           filterBy: $filters) {
      totalCount
      pageInfo { hasNextPage hasPreviousPage startCursor endCursor }
      edges {
        cursor
        node {
          number title body state createdAt updatedAt author { login } comments { totalCount }
          labels(first: 100) { nodes { name } }
          assignees(first: 100) { nodes { login } }
          ...values
        }
      }
    }
  }
})";

constexpr std::string_view with_values = R"(
fragment values on Issue {
  issueFieldValues(first: 25) {
    nodes {
      ... on IssueFieldTextValue { value field { ... on IssueFieldText { name } } }
      ... on IssueFieldNumberValue { number: value field { ... on IssueFieldNumber { name } } }
      ... on IssueFieldDateValue { value field { ... on IssueFieldDate { name } } }
      ... on IssueFieldSingleSelectValue { value field { ... on IssueFieldSingleSelect { name } } }
    }
  }
})";

constexpr std::string_view without_values = "\nfragment values on Issue { number }";

const api::Shape& page_of_issues() {
  static const api::Shape account{"login"};
  static const api::Shape issue = api::Shape{"number",
                                             api::prose("title"),
                                             api::prose("body?"),
                                             "state",
                                             {"user?=author", account},
                                             "labels?=labels/nodes/*/name",
                                             "assignees=assignees/nodes/*/login",
                                             "comments?=comments/totalCount",
                                             "created_at=createdAt",
                                             "updated_at=updatedAt",
                                             api::phrase("field_values?=issueFieldValues/nodes")}
                                      .by("user/login");
  static const api::Shape position{"hasNextPage", "hasPreviousPage", "startCursor?", "endCursor?"};
  static const api::Shape shape{
      {"issues=edges/*/node", issue}, "totalCount", {"pageInfo", position}};
  return shape;
}

/// Returns the key in GraphQL's filter that takes a value for a field of this type.
std::string_view filter_key(std::string_view type) {
  if (type == "SINGLE_SELECT") return "singleSelectOptionValue";
  if (type == "NUMBER") return "numberValue";
  return type == "DATE" ? "dateValue" : "textValue";
}

Result<Json> variables_of(const Arguments& arguments, const api::Context& context) {
  Json variables = {{"owner", arguments.owner},
                    {"repo", arguments.repo},
                    {"first", arguments.page_size()},
                    {"order",
                     {{"field", arguments.order_by.empty() ? "CREATED_AT" : arguments.order_by},
                      {"direction", arguments.direction.empty() ? "DESC" : arguments.direction}}}};
  if (!arguments.after.empty()) variables["after"] = arguments.after;
  if (!arguments.state.empty()) variables["states"] = Json::array({arguments.state});
  if (!arguments.labels.empty()) variables["labels"] = arguments.labels;
  if (!arguments.since.empty()) variables["filters"]["since"] = arguments.since;
  if (arguments.field_filters.empty()) return variables;

  const Json fields = TRY(issues::fields_of(arguments, context));
  for (const FieldFilter& filter : arguments.field_filters) {
    const Json field = TRY(issues::field_named(fields, filter.field_name));
    Json wanted = {{"fieldName", string_at(field, "name")}};
    wanted[filter_key(string_at(field, "data_type"))] = TRY(issues::value_for(field, filter.value));
    variables["filters"]["issueFieldValues"].push_back(std::move(wanted));
  }
  return variables;
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  const Json variables = TRY(variables_of(arguments, context));
  const auto ask = [&](std::string_view fragment, std::string_view features) {
    return context.github.graphql({fmt::format("{}{}", listing, fragment), variables, features});
  };
  Result<Json> answer = ask(with_values, issues::field_features);
  if (!answer && issues::lacks_issue_fields(answer.error())) answer = ask(without_values, {});
  const Json data = TRY(std::move(answer));

  const Json& found = member(data, "repository/issues");
  std::vector<std::string> cursors;
  for (const Json& edge : member(found, "edges")) {
    if (member(edge, "node").is_object()) cursors.emplace_back(string_at(edge, "cursor"));
  }
  api::Reply reply{
      .data = page_of_issues().of(found),
      .pager = issues::with_short_bodies(by_cursor(std::move(cursors), "issues"), "issues",
                                         "issue_read", issues::Shorten::if_need_be),
      .selection = {"issues", arguments.fields}};
  issues::simplify_field_values(reply.data, "issues");
  return reply;
}

}  // namespace

api::Tool tool() {
  return api::declare(
      {.name = "list_issues",
       .title = "List issues",
       .description = "List a repository's issues: by default open and closed, newest first. "
                      "For text, author or assignee use search_issues.",
       .toolset = "issues",
       .mutability = api::Mutability::reads,
       .scopes = {"repo"},
       .items = page_of_issues().items()},
      {owner(), repo(),
       api::optional("state", &Arguments::state, "", {.choices = {"OPEN", "CLOSED"}}),
       api::optional("labels", &Arguments::labels, "Has any of these",
                     {.form = StringFormat::phrase}),
       api::optional("orderBy", &Arguments::order_by, "",
                     {.choices = {"CREATED_AT", "UPDATED_AT", "COMMENTS"}}),
       api::optional("direction", &Arguments::direction, "", {.choices = {"ASC", "DESC"}}),
       api::optional("since", &Arguments::since, "Updated since, ISO 8601",
                     {.form = StringFormat::time}),
       api::list_of(
           "field_filters", &Arguments::field_filters, "See list_issue_fields",
           {api::required("field_name", &FieldFilter::field_name, "",
                          {.form = StringFormat::phrase}),
            api::required("value", &FieldFilter::value, "", {.form = StringFormat::phrase})}),
       api::optional("fields", &Arguments::fields, "Return only these",
                     {.choices = {"number", "title", "body", "state", "user", "labels", "assignees",
                                  "comments", "created_at", "updated_at", "field_values"}}),
       per_page(), api::optional("after", &Arguments::after, "The last page's endCursor")},
      acts<Effect::read>, run);
}

}  // namespace hubward::tools::list_issues
