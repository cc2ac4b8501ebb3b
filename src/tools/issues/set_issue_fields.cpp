#include "tools/api/granular.hpp"
#include "tools/issues/issue.hpp"
#include "tools/issues/reasons.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::set_issue_fields {
namespace {

constexpr std::string_view mutation = R"(
mutation($input: SetIssueFieldValueInput!) { setIssueFieldValue(input: $input) { issue { id url } } })";

struct Change : issues::Reasons {
  std::string field_id;
  std::string text;
  std::optional<double> number;
  std::string date;
  std::string option_id;
  bool deletes = false;

  /// Returns an object that has exactly one member if the change is valid.
  [[nodiscard]] Json value() const {
    Json given = Json::object();
    if (!text.empty()) given["textValue"] = text;
    if (number) given["numberValue"] = *number;
    if (!date.empty()) given["dateValue"] = date;
    if (!option_id.empty()) given["singleSelectOptionId"] = option_id;
    if (deletes) given["delete"] = true;
    return given;
  }
};

struct Arguments : issues::OnIssue {
  std::vector<Change> fields;
  /// The prepare step fetches the issue.
  Json issue;
};

Result<policy::Actions> prepare(Arguments& arguments, const api::Context& context) {
  for (const Change& change : arguments.fields) {
    if (change.value().size() == 1) continue;
    return fail(ErrorKind::usage,
                "each of fields needs exactly one of text_value, number_value, date_value, "
                "single_select_option_id and delete");
  }
  arguments.issue = TRY(context.github.get(arguments.issue_route()));
  return issues::on_issue(Effect::edit_issue, arguments, arguments.issue);
}

Result<api::Reply> run(const Arguments& arguments, const api::Context& context) {
  Json input = {{"issueId", string_at(arguments.issue, "node_id")}};
  for (const Change& change : arguments.fields) {
    Json field = change.for_graphql(change.value());
    field["fieldId"] = change.field_id;
    input["issueFields"].push_back(std::move(field));
  }
  const undo::ResourceEdit edit{.kind = undo::resources::issue,
                                .address = issues::address_of(arguments.issue),
                                .fields = {"field"},
                                .found = &arguments.issue,
                                .reads_again = true};
  const Json answer = TRY(context.trail.follow(edit, [&] {
    return context.github.graphql({mutation, {{"input", input}}, issues::suggestion_features});
  }));
  return api::Reply{.data = member(answer, "setIssueFieldValue/issue")};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      granular::of_issues(
          "set_issue_fields", "Set an issue's fields", api::Mutability::changes,
          "Set or clear an issue's custom fields, by the ids from list_issue_fields."),
      {owner(), repo(), issues::issue_number(),
       api::list_of("fields", &Arguments::fields, "Each takes one value, or delete",
                    {api::required("field_id", &Change::field_id, "The node id",
                                   {.form = StringFormat::phrase}),
                     api::optional("text_value", &Change::text, "", {.form = StringFormat::prose}),
                     api::optional("number_value", &Change::number, ""),
                     api::optional("date_value", &Change::date, "YYYY-MM-DD"),
                     api::optional("single_select_option_id", &Change::option_id, ""),
                     api::optional("delete", &Change::deletes, ""), issues::rationale(),
                     issues::confidence(), issues::is_suggestion()},
                    {.fewest_items = 1})},
      prepare, run, inverses::edit);
}

}  // namespace hubward::tools::set_issue_fields
