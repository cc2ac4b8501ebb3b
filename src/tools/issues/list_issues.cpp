#include <fmt/format.h>

#include "tools/api/graphql_connection.hpp"
#include "tools/issues/body_pagers.hpp"
#include "tools/issues/fields.hpp"

namespace hubward::tools::list_issues {
namespace {

struct FieldFilter {
  std::string field_name;
  std::string value;
};

struct Arguments : RepoArgs, CursorArgs {
  std::string state;
  std::vector<std::string> labels;
  std::string order_by;
  std::string direction;
  std::string since;
  std::vector<FieldFilter> field_filters;
  std::vector<std::string> fields;
};

constexpr std::string_view issues_query = R"(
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

constexpr std::string_view values_fragment = R"(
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

constexpr std::string_view empty_fragment = "\nfragment values on Issue { number }";

const api::Shape& page_shape() {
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
                                      .authored_by("user/login");
  static const api::Shape page_info{"hasNextPage", "hasPreviousPage", "startCursor?", "endCursor?"};
  static const api::Shape shape{
      {"issues=edges/*/node", issue}, "totalCount", {"pageInfo", page_info}};
  return shape;
}

/// Returns the key in GraphQL's filter that takes a value for a field of this type.
std::string_view filter_key(std::string_view type) {
  if (type == "SINGLE_SELECT") return "singleSelectOptionValue";
  if (type == "NUMBER") return "numberValue";
  return type == "DATE" ? "dateValue" : "textValue";
}

Result<Json> variables_of(const Arguments& args, const api::Context& context) {
  Json variables = args.variables_in(args);
  variables["order"] = {{"field", args.order_by.empty() ? "CREATED_AT" : args.order_by},
                        {"direction", args.direction.empty() ? "DESC" : args.direction}};
  if (!args.state.empty()) variables["states"] = Json::array({args.state});
  if (!args.labels.empty()) variables["labels"] = args.labels;
  if (!args.since.empty()) variables["filters"]["since"] = args.since;
  if (args.field_filters.empty()) return variables;

  const Json fields = TRY(issues::fetch_fields(args, context));
  for (const FieldFilter& filter : args.field_filters) {
    const Json field = TRY(issues::find_field(fields, filter.field_name));
    Json condition = {{"fieldName", string_at(field, "name")}};
    condition[filter_key(string_at(field, "data_type"))] =
        TRY(issues::convert_value(field, filter.value));
    variables["filters"]["issueFieldValues"].push_back(std::move(condition));
  }
  return variables;
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  const Json variables = TRY(variables_of(args, context));
  const auto fetch = [&](std::string_view fragment, std::string_view features) {
    return context.github.graphql(
        {fmt::format("{}{}", issues_query, fragment), variables, features});
  };
  Result<Json> response = fetch(values_fragment, issues::field_features);
  if (!response && issues::lacks_issue_fields(response.error()))
    response = fetch(empty_fragment, {});
  const Json data = TRY(std::move(response));

  const Json& found = member(data, "repository/issues");
  api::Reply reply{.data = page_shape().of(found),
                   .pager = issues::with_short_bodies(by_edges(found, "issues"), "issues",
                                                      "issue_read", issues::Shorten::if_needed),
                   .selection = {"issues", args.fields}};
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
       .scopes = {"repo"},
       .items = page_shape().items()},
      {owner(), repo(),
       api::optional("state", &Arguments::state, "", {.choices = {"OPEN", "CLOSED"}}),
       api::optional("labels", &Arguments::labels, "Has any of these",
                     {.format = StringFormat::phrase}),
       api::optional("orderBy", &Arguments::order_by, "",
                     {.choices = {"CREATED_AT", "UPDATED_AT", "COMMENTS"}}),
       api::optional("direction", &Arguments::direction, "", {.choices = {"ASC", "DESC"}}),
       api::optional("since", &Arguments::since, "Updated since, ISO 8601",
                     {.format = StringFormat::time}),
       api::list_of(
           "field_filters", &Arguments::field_filters, "See list_issue_fields",
           {api::required("field_name", &FieldFilter::field_name, "",
                          {.format = StringFormat::phrase}),
            api::required("value", &FieldFilter::value, "", {.format = StringFormat::phrase})}),
       api::optional("fields", &Arguments::fields, "Return only these",
                     {.choices = {"number", "title", "body", "state", "user", "labels", "assignees",
                                  "comments", "created_at", "updated_at", "field_values"}}),
       per_page(), CursorArgs::after_binding()},
      repo_action<Effect::read>, run);
}

}  // namespace hubward::tools::list_issues
