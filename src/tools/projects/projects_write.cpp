#include <algorithm>

#include "tools/projects/write.hpp"

namespace hubward::tools::projects_write {
namespace {

using projects::FieldUpdate;
using projects::ItemRef;
using projects::Iteration;
using projects::ProjectWriteArgs;

constexpr std::int64_t max_batch_size = 50;

api::Bindings<ItemRef> item_ref() {
  return {
      api::optional("item_id", &ItemRef::item_id, "The item's id, not its issue's", positive_int),
      api::optional("item_owner", &ItemRef::item_owner, "", {.format = StringFormat::slug}),
      api::optional("item_repo", &ItemRef::item_repo, "", {.format = StringFormat::slug}),
      api::optional("issue_number", &ItemRef::issue_number, "", positive_int)};
}

api::Bindings<ProjectWriteArgs> parameters() {
  api::Bindings<ItemRef> entry = item_ref();
  entry.push_back(
      api::optional("node_id", &ItemRef::item_node_id, "", {.format = StringFormat::phrase}));
  const api::Limits prose{.format = StringFormat::prose};
  api::Bindings<ProjectWriteArgs> all = {
      api::required(projects::project_owner()),
      projects::owner_type(),
      projects::project_number(),
      api::optional("item_type", &ProjectWriteArgs::item_type, "",
                    {.choices = {"issue", "pull_request"}}),
      api::optional("pull_request_number", &ProjectWriteArgs::pull_request_number, "",
                    positive_int),
      api::list_of(
          "items", &ProjectWriteArgs::items,
          "For update_project_items. Each has node_id, or item_id, or the other three",
          std::move(entry),
          {.max_items = max_batch_size,
           .one_of = {{"node_id"}, {"item_id"}, {"item_owner", "item_repo", "issue_number"}}}),
      api::object_of(
          "updated_field", &ProjectWriteArgs::updated_field,
          "A field, by id or name, and its value",
          {api::optional("id", &FieldUpdate::id, "", positive_int),
           api::optional("name", &FieldUpdate::name, "", {.format = StringFormat::phrase}),
           api::required("value", &FieldUpdate::value,
                         "An option or iteration by name or id; \"\" clears",
                         {.format = StringFormat::prose, .nullable = true})},
          {.one_of = {{"id"}, {"name"}}}),
      api::optional("title", &ProjectWriteArgs::title, "Of a new project", prose),
      api::optional("body", &ProjectWriteArgs::body, "Of a status update", prose),
      api::optional("status", &ProjectWriteArgs::status, "",
                    {.choices = {"INACTIVE", "ON_TRACK", "AT_RISK", "OFF_TRACK", "COMPLETE"}}),
      api::optional("start_date", &ProjectWriteArgs::start_date, "YYYY-MM-DD"),
      api::optional("target_date", &ProjectWriteArgs::target_date, "YYYY-MM-DD"),
      api::optional("view_id", &ProjectWriteArgs::view_id, "", {.format = StringFormat::phrase}),
      api::optional("name", &ProjectWriteArgs::name, "Of a view", prose),
      api::optional("layout", &ProjectWriteArgs::layout, "",
                    {.choices = {"table", "board", "roadmap"}}),
      api::optional("filter", &ProjectWriteArgs::filter,
                    "Of a view; null, as the only change, clears",
                    {.format = StringFormat::prose, .nullable = true}),
      api::optional("visible_fields", &ProjectWriteArgs::visible_fields,
                    "Ids of a view's fields, in order", {.format = StringFormat::slug}),
      api::optional("visible_field_names", &ProjectWriteArgs::visible_field_names,
                    "The same, by name", {.format = StringFormat::phrase}),
      api::optional("field_name", &ProjectWriteArgs::field_name, "Of an iteration field",
                    {.format = StringFormat::phrase}),
      api::optional("iteration_duration", &ProjectWriteArgs::iteration_duration, "In days",
                    positive_int),
      api::list_of("iterations", &ProjectWriteArgs::iterations, "",
                   {api::required("title", &Iteration::title, "", prose),
                    api::required("start_date", &Iteration::start_date, "",
                                  {.format = StringFormat::phrase}),
                    api::required("duration", &Iteration::duration, "", positive_int)})};
  for (api::Binding<ItemRef>& binding : item_ref()) all.emplace_back(std::move(binding));
  return all;
}

}  // namespace

api::Tool tool() {
  std::vector<api::Method<ProjectWriteArgs>> methods = projects::item_methods();
  std::ranges::move(projects::project_methods(), std::back_inserter(methods));
  return api::declare<ProjectWriteArgs>(
      {.name = "projects_write",
       .title = "Change a project",
       .description = "Create a project, or change its items, status updates, views and iteration "
                      "fields. To add an item, give item_type, item_owner, item_repo and its "
                      "number. To update one, give updated_field, and item_id or its issue.",
       .toolset = "projects",
       .mutability = api::Mutability::changes,
       .scopes = {"project"}},
      parameters(), {}, std::move(methods));
}

}  // namespace hubward::tools::projects_write
