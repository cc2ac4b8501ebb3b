#include "tools/issues/writing.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/api/shared_shapes.hpp"
#include "tools/issues/fields.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::issues {
namespace {

// The REST API of older servers would close the issue, and ignore which one it duplicates.
constexpr std::string_view close_as_duplicate = R"(
mutation($issue: ID!, $original: ID!) {
  closeIssue(input: {issueId: $issue, stateReason: DUPLICATE, duplicateIssueId: $original}) {
    issue { number }
  }
})";

// The documented REST API takes no `Reasons` for a state.
constexpr std::string_view set_state_with_reasons = R"(
mutation($issue: ID!, $state: IssueStateUpdateInput!) {
  updateIssue(input: {id: $issue, stateInput: $state}) { issue { number } }
})";

/// Turns the names in `issue_fields` into ids, and checks each value.
Result<> settle_fields(WriteArgs& arguments, const api::Context& context) {
  if (arguments.issue_fields.empty()) return {};
  const Json fields = TRY(fields_of(arguments, context));
  for (const FieldChange& change : arguments.issue_fields) {
    const bool has_option = !change.field_option_name.empty();
    if (std::ranges::count(std::array{change.value.has_value(), has_option, change.deletes},
                           true) != 1) {
      return fail(ErrorKind::usage,
                  "each of issue_fields needs exactly one of value, field_option_name and delete");
    }
    const Json field = TRY(field_named(fields, change.field_name));
    const std::int64_t id = integer_at(field, "full_database_id").value_or(0);
    if (change.deletes) {
      arguments.fields_to_clear.push_back(id);
      continue;
    }
    if (has_option && !field.contains("options")) {
      return fail(ErrorKind::usage, fmt::format("{} has no options", string_at(field, "name")),
                  "Give it a value instead.");
    }
    const Json value = TRY(value_for(field, change.value.value_or(Json(change.field_option_name))));
    arguments.field_values.push_back({{"field_id", id}, {"value", value}});
  }
  return {};
}

/// Returns the part of the request that creation and update share.
Json request_of(const WriteArgs& arguments) {
  Json request = Json::object();
  if (!arguments.title.empty()) request["title"] = arguments.title;
  if (!arguments.body.empty()) request["body"] = arguments.body;
  if (arguments.labels) request["labels"] = *arguments.labels;
  if (arguments.assignees) request["assignees"] = *arguments.assignees;
  if (arguments.milestone) request["milestone"] = *arguments.milestone;
  if (arguments.type) request["type"] = arguments.type->empty() ? Json() : Json(*arguments.type);
  return request;
}

Json with_reasons(Json request, const WriteArgs& arguments) {
  if (arguments.type && arguments.has_reasons()) {
    request["type"] = arguments.for_rest("value", *arguments.type);
  }
  for (std::size_t index = 0; const Choice& choice : arguments.choices) {
    request[arguments.labels ? "labels" : "assignees"][index++] =
        choice.for_rest(arguments.labels ? "name" : "login", choice.name);
  }
  return request;
}

std::vector<std::string> names_chosen(const WriteArgs& arguments) {
  std::vector<std::string> names(arguments.choices.size());
  std::ranges::transform(arguments.choices, names.begin(), &Choice::name);
  return names;
}

/// Returns whether the state has to change through GraphQL, after the REST update.
bool sets_state_apart(const WriteArgs& arguments) {
  return arguments.duplicate_of || (!arguments.state.empty() && arguments.has_reasons());
}

Result<Json> set_state_apart(const WriteArgs& arguments, const api::Context& context) {
  const std::string_view issue = string_at(arguments.before, "node_id");
  const std::string_view original = string_at(arguments.original, "node_id");
  if (!arguments.has_reasons()) {
    return context.github.graphql({close_as_duplicate, {{"issue", issue}, {"original", original}}});
  }
  Json state = arguments.for_graphql({{"value", in_capitals(arguments.state)}});
  if (arguments.state == "closed" && !arguments.state_reason.empty()) {
    state["stateReason"] = in_capitals(arguments.state_reason);
  }
  if (arguments.duplicate_of) state["duplicateIssueId"] = original;
  return context.github.graphql(
      {set_state_with_reasons, {{"issue", issue}, {"state", state}}, suggestion_features});
}

/// Assigning Copilot starts its coding agent, whichever tool does it.
policy::Actions with_agent(policy::Actions actions, const WriteArgs& arguments) {
  for (const std::string& login : arguments.assignees.value_or(std::vector<std::string>())) {
    const std::string name = replace_all(lowered(login), "@", "");
    if (name != "copilot" && !name.starts_with("copilot-swe-agent")) continue;
    actions.push_back({.effect = Effect::start_agent, .repository = actions.back().repository});
    break;
  }
  return actions;
}

Result<> check_closing(const WriteArgs& arguments) {
  const bool is_duplicate = arguments.state_reason == "duplicate";
  if (arguments.duplicate_of && !(is_duplicate && arguments.state == "closed")) {
    return fail(ErrorKind::usage, "duplicate_of needs state closed and state_reason duplicate");
  }
  if (is_duplicate && arguments.state == "closed" && !arguments.duplicate_of) {
    return fail(ErrorKind::usage, "duplicate_of is required to close an issue as a duplicate");
  }
  if (arguments.duplicate_of == arguments.issue_number) {
    return fail(ErrorKind::usage, "an issue cannot be a duplicate of itself");
  }
  return {};
}

undo::ResourceEdit edit_of(const WriteArgs& arguments, std::vector<std::string> fields) {
  return {undo::resources::issue, address_of(arguments.before), std::move(fields),
          &arguments.before};
}

Result<> change_fields(const WriteArgs& arguments, const api::Context& context,
                       std::vector<std::string>& done) {
  const github::Route route = arguments.issue_route() / "issue-field-values";
  // Unlike an update of the issue, this leaves the other fields alone.
  if (!arguments.field_values.empty()) {
    undo::ResourceEdit edit = edit_of(arguments, {});
    for (const Json& value : arguments.field_values) {
      edit.fields.push_back("field " + to_text(member(value, "field_id")));
    }
    edit.reads_again = true;
    TRY(context.trail.follow(edit, [&] {
      return context.github.post(route, {{"issue_field_values", arguments.field_values}});
    }));
    done.emplace_back("the fields were set");
  }
  for (const std::int64_t id : arguments.fields_to_clear) {
    undo::ResourceEdit edit = edit_of(arguments, {fmt::format("field {}", id)});
    edit.outcome = Json::object();
    const Result<Json> cleared =
        context.trail.follow(edit, [&] { return context.github.remove(route / id); });
    // GitHub returns 404 for a field that has no value.
    if (!cleared && cleared.error().status != 404) return fail(cleared.error());
    if (cleared) done.push_back(fmt::format("field {} was cleared", id));
  }
  return {};
}

}  // namespace

Result<policy::Actions> prepare_creation(WriteArgs& arguments, const api::Context& context) {
  if (arguments.title.empty()) return fail(ErrorKind::usage, "title must not be empty");
  TRY(settle_fields(arguments, context));
  return with_agent(TRY(acts<Effect::create_issue>(arguments, context)), arguments);
}

Result<api::Reply> create(const WriteArgs& arguments, const api::Context& context) {
  Json request = request_of(arguments);
  if (!arguments.field_values.empty()) request["issue_field_values"] = arguments.field_values;
  const Json issue = TRY(context.github.post(arguments.route() / "issues", request));
  context.trail.made(undo::resources::new_issue, address_of(issue), issue);
  api::Reply reply{.data = shapes::receipt(issue), .notes = what_was_dropped(request, issue)};
  if (arguments.state == "closed") {
    reply.notes.emplace_back("A new issue is open. The method update closes it.");
  }
  return reply;
}

Result<policy::Actions> prepare_update(WriteArgs& arguments, const api::Context& context) {
  TRY(check_closing(arguments));
  if (arguments.type && arguments.type->empty() && arguments.has_reasons()) {
    return fail(ErrorKind::usage,
                "clearing the type takes no rationale, confidence or is_suggestion");
  }
  if (request_of(arguments).empty() && arguments.state.empty() && arguments.issue_fields.empty()) {
    return fail(ErrorKind::usage, "the call changes nothing",
                "Give a field to change. state_reason applies only with state closed.");
  }
  const auto read = [&](std::optional<std::int64_t> number) {
    return number ? context.github.get(arguments.route() / "issues" / *number) : Result<Json>();
  };
  auto [before, original, settled] = in_parallel([&] { return read(arguments.issue_number); },
                                                 [&] { return read(arguments.duplicate_of); },
                                                 [&] { return settle_fields(arguments, context); });
  arguments.before = TRY(std::move(before));
  if (!original) original.error().cause.insert(0, "duplicate_of: ");
  arguments.original = TRY(std::move(original));
  TRY(std::move(settled));
  if (is_pull_request(arguments.before) && arguments.has_reasons()) {
    return fail(ErrorKind::usage, "a pull request takes no rationale, confidence or is_suggestion");
  }
  const Effect effect =
      is_pull_request(arguments.before) ? Effect::edit_pull_request : Effect::edit_issue;
  return with_agent(on_issue(effect, arguments, arguments.before), arguments);
}

Result<policy::Actions> prepare_labels(WriteArgs& arguments, const api::Context& context) {
  arguments.labels = names_chosen(arguments);
  return prepare_update(arguments, context);
}

Result<policy::Actions> prepare_assignees(WriteArgs& arguments, const api::Context& context) {
  arguments.assignees = names_chosen(arguments);
  return prepare_update(arguments, context);
}

Result<api::Reply> update(const WriteArgs& arguments, const api::Context& context) {
  Json request = request_of(arguments);
  if (!arguments.state.empty() && !sets_state_apart(arguments)) request["state"] = arguments.state;
  if (string_at(request, "state") == "closed" && !arguments.state_reason.empty()) {
    request["state_reason"] = arguments.state_reason;
  }

  api::Reply reply{.data = shapes::receipt(arguments.before)};
  const bool suggests =
      arguments.is_suggestion || std::ranges::any_of(arguments.choices, &Choice::is_suggestion);
  if (suggests) reply.notes.emplace_back("A suggested change may need a maintainer to accept it.");
  std::vector<std::string> done;
  if (!request.empty()) {
    const Json issue =
        TRY(context.trail.follow(edit_of(arguments, undo::resources::fields_in(request)), [&] {
          return context.github.patch(arguments.issue_route(), with_reasons(request, arguments));
        }));
    if (!suggests) reply.notes = what_was_dropped(request, issue);
    done.emplace_back("the issue was updated");
  }
  if (const Result<> changed = change_fields(arguments, context, done); !changed) {
    return after(done, changed.error());
  }
  if (sets_state_apart(arguments)) {
    undo::ResourceEdit edit = edit_of(arguments, {"state"});
    edit.reads_again = true;
    const Result<Json> set =
        context.trail.follow(edit, [&] { return set_state_apart(arguments, context); });
    if (!set) return after(done, set.error());
  }
  if (!arguments.state_reason.empty() && arguments.state != "closed") {
    reply.notes.emplace_back("state_reason was ignored, since it needs state closed.");
  }
  return reply;
}

}  // namespace hubward::tools::issues
