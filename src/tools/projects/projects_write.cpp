#include "tools/projects/changing.hpp"

namespace hubward::tools::projects_write {
namespace {

using projects::Changing;
using projects::FieldUpdate;
using projects::ItemName;
using projects::Iteration;

constexpr std::int64_t largest_batch = 50;

gate::Bindings<ItemName> item_name() {
  return {gate::optional("item_id", &ItemName::item_id, "The item's id, not its issue's", a_number),
          gate::optional("item_owner", &ItemName::item_owner, "", {.form = Form::slug}),
          gate::optional("item_repo", &ItemName::item_repo, "", {.form = Form::slug}),
          gate::optional("issue_number", &ItemName::issue_number, "", a_number)};
}

gate::Bindings<Changing> parameters() {
  gate::Bindings<ItemName> entry = item_name();
  entry.push_back(gate::optional("node_id", &ItemName::item_node_id, "", {.form = Form::phrase}));
  const gate::Limits prose{.form = Form::prose};
  gate::Bindings<Changing> all = {
      projects::project_owner(true),
      projects::owner_type(),
      projects::project_number(),
      gate::optional("item_type", &Changing::item_type, "", {.choices = {"issue", "pull_request"}}),
      gate::optional("pull_request_number", &Changing::pull_request_number, "", a_number),
      gate::list_of(
          "items", &Changing::items, "For update_project_items", std::move(entry),
          {.most_items = largest_batch,
           .one_of = {{"node_id"}, {"item_id"}, {"item_owner", "item_repo", "issue_number"}}}),
      gate::object_of("updated_field", &Changing::updated_field,
                      "A field, by id or name, and its value",
                      {gate::optional("id", &FieldUpdate::id, "", a_number),
                       gate::optional("name", &FieldUpdate::name, "", {.form = Form::phrase}),
                       gate::required("value", &FieldUpdate::value,
                                      "An option or iteration by name or id; null clears",
                                      {.form = Form::prose, .may_be_null = true})},
                      {.one_of = {{"id"}, {"name"}}}),
      gate::optional("title", &Changing::title, "Of a new project", prose),
      gate::optional("body", &Changing::body, "Of a status update", prose),
      gate::optional("status", &Changing::status, "",
                     {.choices = {"INACTIVE", "ON_TRACK", "AT_RISK", "OFF_TRACK", "COMPLETE"}}),
      gate::optional("start_date", &Changing::start_date, "YYYY-MM-DD"),
      gate::optional("target_date", &Changing::target_date, "YYYY-MM-DD"),
      gate::optional("view_id", &Changing::view_id, "", {.form = Form::phrase}),
      gate::optional("name", &Changing::name, "Of a view", prose),
      gate::optional("layout", &Changing::layout, "", {.choices = {"table", "board", "roadmap"}}),
      gate::optional("filter", &Changing::filter, "Of a view; null clears",
                     {.form = Form::prose, .may_be_null = true}),
      gate::optional("visible_fields", &Changing::visible_fields,
                     "Ids of a view's fields, in order", {.form = Form::slug}),
      gate::optional("visible_field_names", &Changing::visible_field_names, "The same, by name",
                     {.form = Form::phrase}),
      gate::optional("field_name", &Changing::field_name, "Of an iteration field",
                     {.form = Form::phrase}),
      gate::optional("iteration_duration", &Changing::iteration_duration, "In days", a_number),
      gate::list_of(
          "iterations", &Changing::iterations, "",
          {gate::required("title", &Iteration::title, "", prose),
           gate::required("start_date", &Iteration::start_date, "", {.form = Form::phrase}),
           gate::required("duration", &Iteration::duration, "", a_number)})};
  for (gate::Binding<ItemName>& binding : item_name()) all.emplace_back(std::move(binding));
  return all;
}

}  // namespace

gate::Tool tool() {
  constexpr std::string_view number = "project_number";
  constexpr gate::Inverse values{"restores the value"};
  const std::vector<gate::Items> view = projects::view_shape().items();
  return gate::declare<Changing>(
      {.name = "projects_write",
       .title = "Change a project",
       .description = "Create a project, or change its items, status updates, views and iteration "
                      "fields. To add an item, give item_type, item_owner, item_repo and its "
                      "number. To update one, give updated_field, and item_id or its issue.",
       .toolset = "projects",
       .scopes = {"project"}},
      parameters(), {},
      {{"add_project_item",
        projects::prepare_addition,
        projects::add_item,
        {},
        {number, "item_type", "item_owner", "item_repo"},
        {"takes the item out of the project", {}, true}},
       {"update_project_item",
        projects::prepare_item_update,
        projects::update_item,
        projects::wrapped_items(),
        {number, "updated_field"},
        values},
       {"update_project_items",
        projects::prepare_batch,
        projects::update_items,
        {},
        {number, "updated_field", "items"},
        values},
       {"delete_project_item",
        projects::prepare_item_deletion,
        projects::delete_item,
        {},
        {number, "item_id"},
        {"adds the issue or pull request again",
         "The item's values in the project's fields are lost, and a draft is gone for good."}},
       {"create_project_status_update",
        projects::prepare_status_update,
        projects::create_status_update,
        {},
        {number},
        {"removes the status update", {}, true}},
       {"create_project_view",
        projects::prepare_view,
        projects::create_view,
        {},
        {number, "name", "layout"},
        {"removes the view"}},
       {"update_project_view",
        projects::prepare_view_update,
        projects::update_view,
        view,
        {number, "view_id"},
        {"restores the view's name, layout, filter and fields"}},
       {"delete_project_view",
        projects::prepare_view_deletion,
        projects::delete_view,
        {},
        {number, "view_id"},
        gate::final_since("GitHub cannot bring back a deleted view.")},
       {"create_project",
        projects::prepare_project,
        projects::create_project,
        {},
        {"title"},
        {"closes the project", "The closed project stays."}},
       {"create_iteration_field",
        projects::prepare_iterations,
        projects::create_iterations,
        {},
        {number, "field_name", "iteration_duration", "start_date"},
        {"removes the field"}}});
}

}  // namespace hubward::tools::projects_write
