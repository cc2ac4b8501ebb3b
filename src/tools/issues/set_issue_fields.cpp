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

struct Arguments : issues::IssueArgs {
  std::vector<Change> fields;
  /// The prepare step fetches the issue.
  Json issue;
};

Result<policy::Actions> prepare(Arguments& args, const api::Context& context) {
  for (const Change& change : args.fields) {
    if (change.value().size() == 1) continue;
    return fail(ErrorKind::usage,
                "each of fields needs exactly one of text_value, number_value, date_value, "
                "single_select_option_id and delete");
  }
  args.issue = TRY(context.github.get(args.issue_route()));
  return issues::actions_on(Effect::edit_issue, args, args.issue);
}

Result<api::Reply> run(const Arguments& args, const api::Context& context) {
  Json input = {{"issueId", string_at(args.issue, "node_id")}};
  for (const Change& change : args.fields) {
    Json field = change.for_graphql(change.value());
    field["fieldId"] = change.field_id;
    input["issueFields"].push_back(std::move(field));
  }
  const undo::ResourceEdit edit{.kind = undo::resources::issue,
                                .address = issues::address_of(args.issue),
                                .fields = {"field"},
                                .old_object = &args.issue,
                                .refetch = true};
  const Json response = TRY(context.write_recorder.record_edit(edit, [&] {
    return context.github.graphql({mutation, {{"input", input}}, issues::suggestion_features});
  }));
  return api::Reply{.data = member(response, "setIssueFieldValue/issue")};
}

}  // namespace

api::Tool tool() {
  return api::declare(
      granular::issue_tool(
          "set_issue_fields", "Set an issue's fields", api::Mutability::changes,
          "Set or clear an issue's custom fields, by the ids from list_issue_fields."),
      {owner(), repo(), issues::issue_number(),
       api::list_of(
           "fields", &Arguments::fields, "Each takes one value, or delete",
           {api::required("field_id", &Change::field_id, "The node id",
                          {.format = StringFormat::phrase}),
            api::optional("text_value", &Change::text, "", {.format = StringFormat::prose}),
            api::optional("number_value", &Change::number, ""),
            api::optional("date_value", &Change::date, "YYYY-MM-DD"),
            api::optional("single_select_option_id", &Change::option_id, ""),
            api::optional("delete", &Change::deletes, ""), issues::rationale(),
            issues::confidence(), issues::is_suggestion()},
           {.min_items = 1})},
      prepare, run, inverses::edit);
}

}  // namespace hubward::tools::set_issue_fields
