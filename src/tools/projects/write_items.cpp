#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "tools/issues/issue.hpp"
#include "tools/projects/write.hpp"
#include "undo/github/resources/resources.hpp"

namespace hubward::tools::projects {
namespace {

constexpr std::string_view item_query = R"(
query($id: ID!) { nodes(ids: [$id]) { ... on ProjectV2Item { fullDatabaseId project { id } } } })";

constexpr std::string_view issue_items_query = R"(
query($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) { issue(number: $number) {
    projectItems(first: 100, includeArchived: true) { nodes { fullDatabaseId project { id } } }
  } }
})";

constexpr std::string_view add_item_mutation = R"(
mutation($input: AddProjectV2ItemByIdInput!) {
  addProjectV2ItemById(input: $input) { item { id fullDatabaseId } }
})";

Failure no_such_item() {
  return fail(ErrorKind::not_found, "the project has no such item",
              "list_project_items shows what it has, and add_project_item adds to it.");
}

Result<std::int64_t> resolve_item_id(const ItemRef& ref, const ProjectArgs& project,
                                     const api::Context& context) {
  if (ref.item_id != 0) return ref.item_id;
  Json candidates = Json::array();
  if (!ref.item_node_id.empty()) {
    candidates.push_back(TRY(fetch_node(item_query, ref.item_node_id, context)));
  } else if (ref.item_owner.empty() || ref.item_repo.empty() || ref.issue_number == 0) {
    return fail(ErrorKind::usage,
                "item_id is required, or else item_owner, item_repo and issue_number");
  } else {
    const issues::IssueArgs issue{{ref.item_owner, ref.item_repo}, ref.issue_number};
    const Json response = TRY(context.github.graphql({issue_items_query, issue.variables()}));
    candidates = member(response, "repository/issue/projectItems/nodes");
  }
  for (const Json& item : candidates) {
    if (string_at(item, "project/id") == project.node_id()) {
      return parse_integer(string_at(item, "fullDatabaseId")).value_or(0);
    }
  }
  return no_such_item();
}

Result<Json> find_item(const ItemRef& ref, const ProjectArgs& project,
                       const api::Context& context) {
  const std::int64_t id = TRY(resolve_item_id(ref, project, context));
  return context.github.get(project.route() / "items" / id);
}

std::int64_t item_id_in(const Json& item) { return integer_at(item, "id").value_or(0); }

/// An issue field's values belong to the issue, and are visible wherever the issue is.
bool is_issue_field(const Json& field) { return integer_at(field, "issue_field_id").has_value(); }

void add_action(policy::Actions& actions, Effect effect, std::string repository) {
  policy::Action action{.effect = effect, .repository = std::move(repository)};
  if (!action.repository.empty() && std::ranges::count(actions, action) == 0)
    actions.push_back(std::move(action));
}

/// Finds an option or an iteration by its id, or else by its name.
Result<Json> find_choice(const Json& choices, std::string_view name_path, std::string_view given) {
  for (const std::string_view key : {std::string_view("id"), name_path}) {
    const auto is_wanted = [&](const Json& choice) {
      return equal_ignoring_case(string_at(choice, key), trim(given));
    };
    if (std::ranges::count_if(choices, is_wanted) == 1)
      return *std::ranges::find_if(choices, is_wanted);
  }
  return fail(ErrorKind::usage,
              "updated_field's value must name exactly one of the field's options or iterations",
              "list_project_fields shows them.");
}

Result<Json> convert_value(const Json& field, const Json& given) {
  const std::string_view type = string_at(field, "data_type");
  if (type != "text" && type != "number" && type != "date" && type != "single_select" &&
      type != "iteration") {
    return fail(ErrorKind::usage, "that field cannot be set through the project",
                "Change the issue or the pull request itself.");
  }
  const std::string text = given.is_string() ? given.get<std::string>() : to_text(given);
  if (given.is_null() || text.empty()) return Json();
  if (type == "single_select") {
    const Json option = TRY(find_choice(member(field, "options"), "name/raw", text));
    return member(option, is_issue_field(field) ? "name/raw" : "id");
  }
  if (type == "iteration") {
    const Json iteration =
        TRY(find_choice(member(field, "configuration/iterations"), "title/raw", text));
    return member(iteration, "id");
  }
  if (type == "number") {
    Result<Json> number = parse_json(text);
    if (number && number->is_number()) return number;
    return fail(ErrorKind::usage, "updated_field's value must be a number");
  }
  if (type == "date") TRY(check_date("updated_field's value", text));
  return Json(text);
}

/// Resolves the field, its value and the items. A missing item is stored as an error.
Result<policy::Actions> prepare_updates(ProjectWriteArgs& args, const std::vector<ItemRef>& refs,
                                        const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(args, context));
  const FieldUpdate& update = args.updated_field;
  const Json all = TRY(fetch_fields(args, context));
  args.field = TRY(update.id != 0 ? field_with_id(all, fmt::to_string(update.id))
                                  : find_field(all, update.name));
  args.value = TRY(convert_value(args.field, update.value));

  args.found_items.resize(refs.size());
  std::vector<std::size_t> indices(refs.size());
  std::iota(indices.begin(), indices.end(), 0);
  for_each_in_parallel(indices, [&](std::size_t index) {
    args.found_items[index] = find_item(refs[index], args, context);
  });
  const bool edits_issues = is_issue_field(args.field);
  for (const Result<Json>& item : args.found_items) {
    if (!item && item.error().kind != ErrorKind::not_found) return fail(item.error());
    if (!item) continue;
    if (edits_issues &&
        (string_at(*item, "content_type") != "Issue" || repository_of(*item).empty())) {
      return fail(ErrorKind::usage, "that is an issue field, so every item must be an issue");
    }
    add_action(actions, edits_issues ? Effect::edit_issue : Effect::read, repository_of(*item));
  }
  return actions;
}

/// Returns the item. Its values are the new ones unless the field is an issue field.
Result<Json> set_value(const ProjectWriteArgs& args, const Json& item,
                       const api::Context& context) {
  if (!is_issue_field(args.field)) {
    const Json change = {{"id", member(args.field, "id")}, {"value", args.value}};
    const Json& id = member(change, "id");
    const undo::ResourceEdit edit{
        .kind = undo::resources::project_value,
        .address = args.address({{"item", item_id_in(item)}, {"field", id}}),
        .fields = {"field " + to_text(id)},
        .new_state = Json{{"field " + to_text(id), args.value}}};
    return context.write_recorder.record_edit(edit, [&] {
      return context.github.patch(args.route() / "items" / item_id_in(item),
                                  {{"fields", Json::array({change})}});
    });
  }
  const std::int64_t id = integer_at(args.field, "issue_field_id").value_or(0);
  const github::Route route = (github::Route() / "repos").append_path(repository_of(item)) /
                              "issues" / integer_at(item, "content/number").value_or(0) /
                              "issue-field-values";
  const undo::ResourceEdit edit{.kind = undo::resources::issue,
                                .address = issues::address_of(member(item, "content")),
                                .fields = {fmt::format("field {}", id)},
                                .refetch = true};
  if (args.value.is_null()) {
    // GitHub returns 404 for a field that has no value.
    const Result<Json> cleared =
        context.write_recorder.record_edit(edit, [&] { return context.github.remove(route / id); });
    if (!cleared && cleared.error().status != 404) return fail(cleared.error());
  } else {
    const Json change = {{"field_id", id}, {"value", args.value}};
    TRY(context.write_recorder.record_edit(edit, [&] {
      return context.github.post(route, {{"issue_field_values", Json::array({change})}});
    }));
  }
  return item;
}

Json item_ref_json(const ItemRef& ref) {
  if (!ref.item_node_id.empty()) return {{"node_id", ref.item_node_id}};
  if (ref.item_id != 0) return {{"item_id", ref.item_id}};
  return {{"item_owner", ref.item_owner},
          {"item_repo", ref.item_repo},
          {"issue_number", ref.issue_number}};
}

Json error_entry(std::string_view status, std::string_view code, std::string_view message) {
  return {{"status", status}, {"error", {{"code", code}, {"message", message}}}};
}

/// The messages are fixed, since this result cannot mark GitHub's text as untrusted.
Json update_result(const Result<Json>& updated) {
  if (updated) {
    const std::int64_t id = item_id_in(*updated);
    return {{"status", "succeeded"},
            {"item",
             {{"node_id", string_at(*updated, "node_id")},
              {"full_database_id", fmt::to_string(id)},
              {"item_id", id}}}};
  }
  const Error& error = updated.error();
  if (error.kind == ErrorKind::uncertain || error.interrupted()) {
    return error_entry("unknown", "mutation_unconfirmed",
                       "It may have been updated. Read it to see.");
  }
  return error_entry("failed", "update_failed",
                     "It was not updated. update_project_item says why.");
}

Result<policy::Actions> prepare_addition(ProjectWriteArgs& args, const api::Context& context) {
  const bool is_pull = args.item_type == "pull_request";
  const issues::IssueArgs named{{args.item_owner, args.item_repo},
                                is_pull ? args.pull_request_number : args.issue_number};
  if (named.issue_number == 0) {
    return fail(ErrorKind::usage,
                fmt::format("{0}_number is required for the item_type {0}", args.item_type));
  }
  policy::Actions actions = TRY(prepare_change(args, context));
  const Json content =
      TRY(context.github.get(named.route() / (is_pull ? "pulls" : "issues") / named.issue_number));
  if (!is_pull && issues::is_pull_request(content)) {
    return fail(ErrorKind::usage, "that is a pull request",
                "Give the item_type pull_request, and pull_request_number.");
  }
  args.input = {{"projectId", args.node_id()}, {"contentId", string_at(content, "node_id")}};
  add_action(actions, Effect::read,
             std::string(string_at(issues::reference_to(content), "repository")));
  return actions;
}

Result<api::Reply> add_item(const ProjectWriteArgs& args, const api::Context& context) {
  const undo::ResourceEdit edit{
      .kind = undo::resources::project_item,
      .address = args.address({{"node", member(args.input, "contentId")}}),
      .new_state = Json{{"item", true}}};
  const Json response = TRY(context.write_recorder.record_edit(
      edit, [&] { return context.github.graphql({add_item_mutation, {{"input", args.input}}}); }));
  const Json& item = member(response, "addProjectV2ItemById/item");
  const std::string_view id = string_at(item, "fullDatabaseId");
  return api::Reply{.data = {{"id", string_at(item, "id")},
                             {"message", "The project has the item now."},
                             {"full_database_id", id},
                             {"item_id", parse_integer(id).value_or(0)}}};
}

Result<policy::Actions> prepare_item_update(ProjectWriteArgs& args, const api::Context& context) {
  policy::Actions actions =
      TRY(prepare_updates(args, {static_cast<const ItemRef&>(args)}, context));
  if (!args.found_items.front()) return fail(args.found_items.front().error());
  return actions;
}

Result<api::Reply> update_item(const ProjectWriteArgs& args, const api::Context& context) {
  const Json item = TRY(set_value(args, *args.found_items.front(), context));
  return api::Reply{.data = wrapped_item(item, args.owner)};
}

Result<policy::Actions> prepare_batch(ProjectWriteArgs& args, const api::Context& context) {
  if (args.items.empty()) return fail(ErrorKind::usage, "items must not be empty");
  policy::Actions actions = TRY(prepare_updates(args, args.items, context));
  if (std::ranges::none_of(args.found_items,
                           [](const Result<Json>& item) { return item.has_value(); })) {
    return no_such_item();
  }
  return actions;
}

/// The updates run one at a time, as GitHub asks for writes.
Result<api::Reply> update_items(const ProjectWriteArgs& args, const api::Context& context) {
  Json summary = {
      {"total", args.found_items.size()}, {"succeeded", 0}, {"failed", 0}, {"unknown", 0}};
  std::set<std::int64_t> seen;
  std::optional<Error> failure;
  for (std::size_t index = 0; index < args.found_items.size(); ++index) {
    const Result<Json>& item = args.found_items[index];
    Json result = {{"index", index}, {"ref", item_ref_json(args.items[index])}};
    if (!item) {
      result.update(error_entry("failed", "item_not_found", "The project has no such item."));
    } else if (!seen.insert(item_id_in(*item)).second) {
      result.update(
          error_entry("failed", "duplicate_target", "An earlier entry names the same item."));
    } else {
      const Result<Json> updated = set_value(args, *item, context);
      if (!updated) failure = updated.error();
      result.update(update_result(updated));
    }
    Json& count = summary[string_at(result, "status")];
    count = count.get<int>() + 1;
    summary["results"].push_back(std::move(result));
  }
  if (failure && summary["succeeded"] == 0 && summary["unknown"] == 0) return fail(*failure);
  return api::Reply{.data = std::move(summary)};
}

/// An issue outlives its item, but its values in the project do not. A draft is lost entirely.
Result<api::CallPlan> prepare_item_deletion(ProjectWriteArgs& args, const api::Context& context) {
  policy::Actions actions = TRY(prepare_change(args, context));
  const Json item = TRY(find_item(args, args, context));
  args.found_items.emplace_back(item);
  add_action(actions, Effect::read, repository_of(item));
  return deletion_plan(args, std::move(actions),
                       is_draft(item)
                           ? fmt::format("the draft \"{}\" by {}", string_at(item, "content/title"),
                                         string_at(item, "creator/login"))
                           : fmt::format("the item {}, with its values", args.item_id));
}

Result<api::Reply> delete_item(const ProjectWriteArgs& args, const api::Context& context) {
  TRY(context.github.remove(args.route() / "items" / args.item_id));
  const Json& item = *args.found_items.front();
  if (repository_of(item).empty()) {
    context.write_recorder.add_caveat(
        "Only an issue or a pull request can be added again; a draft is gone.");
  } else {
    context.write_recorder.record_change(
        undo::resources::project_item,
        {.address = args.address({{"node", member(item, "content/node_id")}}),
         .before = {{"item", true}}});
  }
  return api::Reply{.data = "project item successfully deleted"};
}

}  // namespace

std::vector<api::Method<ProjectWriteArgs>> item_methods() {
  constexpr api::UndoInfo undo_value{"restores the value"};
  return {{"add_project_item",
           prepare_addition,
           add_item,
           {},
           {"project_number", "item_type", "item_owner", "item_repo"},
           {"takes the item out of the project", {}, true}},
          {"update_project_item",
           prepare_item_update,
           update_item,
           wrapped_items(),
           {"project_number", "updated_field"},
           undo_value},
          {"update_project_items",
           prepare_batch,
           update_items,
           {},
           {"project_number", "updated_field", "items"},
           undo_value},
          {"delete_project_item",
           prepare_item_deletion,
           delete_item,
           {},
           {"project_number", "item_id"},
           {"adds the issue or pull request again",
            "The item's field values are lost, and a draft is deleted permanently."}}};
}

}  // namespace hubward::tools::projects
