#include "tools/issues/write.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/word_list.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/fields.hpp"
#include "tools/issues/label_changes.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

// The REST API of older servers would close the issue, and ignore which one it duplicates.
constexpr std::string_view duplicate_mutation = R"(
mutation($issue: ID!, $original: ID!) {
  closeIssue(input: {issueId: $issue, stateReason: DUPLICATE, duplicateIssueId: $original}) {
    issue { number }
  }
})";

// The documented REST API takes no `Reasons` for a state.
constexpr std::string_view state_mutation = R"(
mutation($issue: ID!, $state: IssueStateUpdateInput!) {
  updateIssue(input: {id: $issue, stateInput: $state}) { issue { number } }
})";

/// Turns the names in `issue_fields` into ids, and checks each value.
Result<> resolve_fields(WriteArgs& args, const api::Context& context) {
  if (args.issue_fields.empty()) return {};
  const Json fields = TRY(fetch_fields(args, context));
  for (const FieldChange& change : args.issue_fields) {
    const bool has_option = !change.field_option_name.empty();
    if (std::ranges::count(std::array{change.value.has_value(), has_option, change.deletes},
                           true) != 1) {
      return fail(ErrorKind::usage,
                  "each of issue_fields needs exactly one of value, field_option_name and delete");
    }
    const Json field = TRY(find_field(fields, change.field_name));
    const std::int64_t id = integer_at(field, "full_database_id").value_or(0);
    if (change.deletes) {
      args.fields_to_clear.push_back(id);
      continue;
    }
    if (has_option && !field.contains("options")) {
      return fail(ErrorKind::usage, fmt::format("{} has no options", string_at(field, "name")),
                  "Give it a value instead.");
    }
    const Json value =
        TRY(convert_value(field, change.value.value_or(Json(change.field_option_name))));
    args.field_values.push_back({{"field_id", id}, {"value", value}});
  }
  return {};
}

/// Returns the part of the request that creation and update share.
Json common_request(const WriteArgs& args) {
  Json request = Json::object();
  if (!args.title.empty()) request["title"] = args.title;
  for (const std::string& field : args.clear)
    request[field] = is_among(field, "labels assignees") ? Json::array() : Json();
  if (args.changes_body()) request["body"] = args.body;
  if (args.labels) request["labels"] = *args.labels;
  if (args.assignees) request["assignees"] = *args.assignees;
  if (args.milestone) request["milestone"] = *args.milestone;
  if (args.type) request["type"] = args.type->empty() ? Json() : Json(*args.type);
  return request;
}

bool changes_beyond_request(const WriteArgs& args) {
  return !args.state.empty() || !args.issue_fields.empty() || !args.add_labels.empty() ||
         !args.remove_labels.empty();
}

/// Some clients fill in [] or null for each argument that they leave unset.
void drop_fillers(WriteArgs& args) {
  if (common_request(args).size() == 1 && !changes_beyond_request(args)) return;
  drop_if_empty(args.labels);
  drop_if_empty(args.assignees);
  drop_if_empty(args.type);
}

Result<policy::Actions> resolve_parent(WriteArgs& args, const api::Context& context) {
  if (args.parent_owner.empty() != args.parent_repo.empty() ||
      (!args.parent_number && !args.parent_owner.empty())) {
    return fail(ErrorKind::usage,
                "parent_owner and parent_repo go together, with parent_issue_number");
  }
  if (!args.parent_number) return {};
  const RepoArgs home = args.parent_owner.empty() ? RepoArgs{args.owner, args.repo}
                                                  : RepoArgs{args.parent_owner, args.parent_repo};
  const Json parent = TRY(context.github.get(home.route() / "issues" / *args.parent_number));
  args.parent_id = integer_at(parent, "id");
  return actions_on(Effect::edit_issue, home, parent);
}

Json with_reasons(Json request, const WriteArgs& args) {
  if (args.type && args.has_reasons()) {
    request["type"] = args.for_rest("value", *args.type);
  }
  for (std::size_t index = 0; const Choice& choice : args.choices) {
    request[args.labels ? "labels" : "assignees"][index++] =
        choice.for_rest(args.labels ? "name" : "login", choice.name);
  }
  return request;
}

std::vector<std::string> choice_names(const WriteArgs& args) {
  std::vector<std::string> names(args.choices.size());
  std::ranges::transform(args.choices, names.begin(), &Choice::name);
  return names;
}

/// Returns whether the state has to change through GraphQL, after the REST update.
bool needs_state_mutation(const WriteArgs& args) {
  return args.duplicate_of || (!args.state.empty() && args.has_reasons());
}

Result<Json> mutate_state(const WriteArgs& args, const api::Context& context) {
  const std::string_view issue = string_at(args.before, "node_id");
  const std::string_view original = string_at(args.original, "node_id");
  if (!args.has_reasons()) {
    return context.github.graphql({duplicate_mutation, {{"issue", issue}, {"original", original}}});
  }
  Json state = args.for_graphql({{"value", upper_case(args.state)}});
  if (args.state == "closed" && !args.state_reason.empty()) {
    state["stateReason"] = upper_case(args.state_reason);
  }
  if (args.duplicate_of) state["duplicateIssueId"] = original;
  return context.github.graphql(
      {state_mutation, {{"issue", issue}, {"state", state}}, suggestion_features});
}

/// Assigning Copilot starts its coding agent, whichever tool does it.
policy::Actions with_copilot_action(policy::Actions actions, const WriteArgs& args) {
  for (const std::string& login : args.assignees.value_or(std::vector<std::string>())) {
    const std::string name = replace_all(lowered(login), "@", "");
    if (name != "copilot" && !name.starts_with("copilot-swe-agent")) continue;
    actions.push_back({.effect = Effect::start_agent, .repository = actions.back().repository});
    break;
  }
  return actions;
}

Result<> check_closing(const WriteArgs& args) {
  const bool is_duplicate = args.state_reason == "duplicate";
  if (args.duplicate_of && !(is_duplicate && args.state == "closed")) {
    return fail(ErrorKind::usage, "duplicate_of needs state closed and state_reason duplicate");
  }
  if (is_duplicate && args.state == "closed" && !args.duplicate_of) {
    return fail(ErrorKind::usage, "duplicate_of is required to close an issue as a duplicate");
  }
  if (args.duplicate_of == args.issue_number) {
    return fail(ErrorKind::usage, "an issue cannot be a duplicate of itself");
  }
  return {};
}

undo::ResourceEdit issue_edit(const WriteArgs& args, std::vector<std::string> fields) {
  return {undo::resources::issue, address_of(args.before), std::move(fields), &args.before};
}

Result<> change_fields(const WriteArgs& args, const api::Context& context,
                       std::vector<std::string>& done) {
  const github::Route route = args.issue_route() / "issue-field-values";
  // Unlike an update of the issue, this leaves the other fields alone.
  if (!args.field_values.empty()) {
    undo::ResourceEdit edit = issue_edit(args, {});
    for (const Json& value : args.field_values) {
      edit.fields.push_back("field " + to_text(member(value, "field_id")));
    }
    edit.refetch = true;
    TRY(context.write_recorder.record_edit(edit, [&] {
      return context.github.post(route, {{"issue_field_values", args.field_values}});
    }));
    done.emplace_back("the fields were set");
  }
  for (const std::int64_t id : args.fields_to_clear) {
    undo::ResourceEdit edit = issue_edit(args, {fmt::format("field {}", id)});
    edit.new_state = Json::object();
    const Result<Json> cleared =
        context.write_recorder.record_edit(edit, [&] { return context.github.remove(route / id); });
    // GitHub returns 404 for a field that has no value.
    if (!cleared && cleared.error().status != 404) return fail(cleared.error());
    if (cleared) done.push_back(fmt::format("field {} was cleared", id));
  }
  return {};
}

}  // namespace

api::Bindings<WriteArgs> with_parent(api::Bindings<WriteArgs> bindings) {
  const api::Limits slug{.format = StringFormat::slug};
  bindings.insert(
      bindings.end(),
      {api::optional("parent_issue_number", &WriteArgs::parent_number, "", positive_int),
       api::optional("parent_owner", &WriteArgs::parent_owner, "", slug),
       api::optional("parent_repo", &WriteArgs::parent_repo, "", slug)});
  return bindings;
}

Result<policy::Actions> prepare_creation(WriteArgs& args, const api::Context& context) {
  if (args.title.empty()) return fail(ErrorKind::usage, "title must not be empty");
  if (!args.body_edits.empty())
    return fail(ErrorKind::usage, "a new issue takes body, not body_edits");
  drop_fillers(args);
  args.clear.clear();
  for (const std::string& label : args.add_labels) {
    if (!args.labels) args.labels.emplace();
    args.labels->push_back(label);
  }
  TRY(resolve_fields(args, context));
  policy::Actions actions =
      with_copilot_action(TRY(repo_action<Effect::create_issue>(args, context)), args);
  policy::Actions on_parent = TRY(resolve_parent(args, context));
  std::ranges::move(on_parent, std::back_inserter(actions));
  return actions;
}

Result<api::Reply> create(const WriteArgs& args, const api::Context& context) {
  Json request = common_request(args);
  if (!args.field_values.empty()) request["issue_field_values"] = args.field_values;
  if (args.parent_id) request["parent_issue_id"] = *args.parent_id;
  const Json issue = TRY(context.github.post(args.route() / "issues", request));
  context.write_recorder.record_creation(undo::resources::new_issue, address_of(issue), issue);
  api::Reply reply{.data = shapes::id_and_url(issue), .notes = dropped_field_notes(request, issue)};
  if (args.parent_id && string_at(issue, "parent_issue_url").empty())
    reply.notes.emplace_back("GitHub did not give it the parent. sub_issue_write can.");
  if (args.state == "closed") {
    reply.notes.emplace_back("A new issue is open. The method update closes it.");
  }
  return reply;
}

Result<policy::Actions> prepare_update(WriteArgs& args, const api::Context& context) {
  TRY(check_closing(args));
  drop_fillers(args);
  if (args.parent_number)
    return fail(ErrorKind::usage, "parent_issue_number is for a new issue", "Use sub_issue_write.");
  if (args.type && args.type->empty() && args.has_reasons()) {
    return fail(ErrorKind::usage,
                "clearing the type takes no rationale, confidence or is_suggestion");
  }
  if (common_request(args).empty() && !changes_beyond_request(args)) {
    return fail(ErrorKind::usage, "the call changes nothing",
                "Give a field to change, or name one in clear. state_reason applies only with "
                "state closed.");
  }
  const auto read = [&](std::optional<std::int64_t> number) {
    return number ? context.github.get(args.route() / "issues" / *number) : Result<Json>();
  };
  auto [before, original, resolved] =
      in_parallel([&] { return read(args.issue_number); }, [&] { return read(args.duplicate_of); },
                  [&] { return resolve_fields(args, context); });
  args.before = TRY(std::move(before));
  if (!original) original.error().cause.insert(0, "duplicate_of: ");
  args.original = TRY(std::move(original));
  TRY(std::move(resolved));
  TRY(args.resolve(args.before, context));
  if (is_pull_request(args.before) && args.has_reasons()) {
    return fail(ErrorKind::usage, "a pull request takes no rationale, confidence or is_suggestion");
  }
  const Effect effect =
      is_pull_request(args.before) ? Effect::edit_pull_request : Effect::edit_issue;
  return with_copilot_action(actions_on(effect, args, args.before), args);
}

Result<policy::Actions> prepare_labels(WriteArgs& args, const api::Context& context) {
  args.labels = choice_names(args);
  return prepare_update(args, context);
}

Result<policy::Actions> prepare_assignees(WriteArgs& args, const api::Context& context) {
  args.assignees = choice_names(args);
  return prepare_update(args, context);
}

Result<api::Reply> update(const WriteArgs& args, const api::Context& context) {
  Json request = common_request(args);
  if (!args.state.empty() && !needs_state_mutation(args)) request["state"] = args.state;
  if (string_at(request, "state") == "closed" && !args.state_reason.empty()) {
    request["state_reason"] = args.state_reason;
  }

  api::Reply reply{.data = shapes::id_and_url(args.before)};
  const bool suggests =
      args.is_suggestion || std::ranges::any_of(args.choices, &Choice::is_suggestion);
  if (suggests) reply.notes.emplace_back("A suggested change may need a maintainer to accept it.");
  std::vector<std::string> done;
  if (!request.empty()) {
    const Json issue = TRY(context.write_recorder.record_edit(
        issue_edit(args, undo::resources::request_fields(request)),
        [&] { return context.github.patch(args.issue_route(), with_reasons(request, args)); }));
    if (!suggests) reply.notes = dropped_field_notes(request, issue);
    done.emplace_back("the issue was updated");
  }
  if (const Result<> changed = change_labels(args, context, done); !changed) {
    return failed_after(done, changed.error());
  }
  if (const Result<> changed = change_fields(args, context, done); !changed) {
    return failed_after(done, changed.error());
  }
  if (needs_state_mutation(args)) {
    undo::ResourceEdit edit = issue_edit(args, {"state"});
    edit.refetch = true;
    const Result<Json> set =
        context.write_recorder.record_edit(edit, [&] { return mutate_state(args, context); });
    if (!set) return failed_after(done, set.error());
  }
  if (!args.state_reason.empty() && args.state != "closed") {
    reply.notes.emplace_back("state_reason was ignored, since it needs state closed.");
  }
  return reply;
}

}  // namespace hubward::tools::issues
