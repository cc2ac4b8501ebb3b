// The methods of projects_write. Those for items are defined in write_items.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/projects/item.hpp"

namespace hubward::tools::projects {

/// Identifies an item by its node id, by its id, or by its issue.
struct ItemName {
  std::string item_node_id;
  std::int64_t item_id = 0;
  std::string item_owner;
  std::string item_repo;
  std::int64_t issue_number = 0;
};

struct FieldUpdate {
  std::int64_t id = 0;
  std::string name;
  /// A null value clears the field.
  Json value;
};

struct Iteration {
  std::string title;
  std::string start_date;
  std::int64_t duration = 0;
};

struct ProjectWriteArgs : OnProject, ItemName {
  std::string item_type;
  std::int64_t pull_request_number = 0;
  std::vector<ItemName> items;
  FieldUpdate updated_field;

  std::string title;
  std::string body;
  std::string status;
  std::string start_date;
  std::string target_date;

  std::string view_id;
  std::string name;
  std::string layout;
  std::optional<std::string> filter;
  std::optional<std::vector<std::string>> visible_fields;
  std::optional<std::vector<std::string>> visible_field_names;

  std::string field_name;
  std::int64_t iteration_duration = 0;
  std::vector<Iteration> iterations;

  // The prepare step fills in the rest.
  /// The input of the method's mutation.
  Json input = Json::object();
  /// The field that is updated, and the value in the form that GitHub takes for it.
  Json field;
  Json value;
  /// Each item that the call names, as the REST API returns it.
  std::vector<Result<Json>> found;
};

/// Fetches the project, and returns the actions for a change to it.
Result<policy::Actions> prepare_change(ProjectWriteArgs& arguments, const api::Context& context);
/// Returns the plan for a deletion, with a preview that shows `what` to the user.
api::CallPlan destroying(const ProjectWriteArgs& arguments, policy::Actions actions,
                         std::string what);

Result<policy::Actions> prepare_addition(ProjectWriteArgs& arguments, const api::Context& context);
Result<api::Reply> add_item(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_item_update(ProjectWriteArgs& arguments,
                                            const api::Context& context);
Result<api::Reply> update_item(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_batch(ProjectWriteArgs& arguments, const api::Context& context);
Result<api::Reply> update_items(const ProjectWriteArgs& arguments, const api::Context& context);

Result<api::CallPlan> prepare_item_deletion(ProjectWriteArgs& arguments,
                                            const api::Context& context);
Result<api::Reply> delete_item(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_status_update(ProjectWriteArgs& arguments,
                                              const api::Context& context);
Result<api::Reply> create_status_update(const ProjectWriteArgs& arguments,
                                        const api::Context& context);

Result<policy::Actions> prepare_view(ProjectWriteArgs& arguments, const api::Context& context);
Result<api::Reply> create_view(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_view_update(ProjectWriteArgs& arguments,
                                            const api::Context& context);
Result<api::Reply> update_view(const ProjectWriteArgs& arguments, const api::Context& context);

Result<api::CallPlan> prepare_view_deletion(ProjectWriteArgs& arguments,
                                            const api::Context& context);
Result<api::Reply> delete_view(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_project(ProjectWriteArgs& arguments, const api::Context& context);
Result<api::Reply> create_project(const ProjectWriteArgs& arguments, const api::Context& context);

Result<policy::Actions> prepare_iterations(ProjectWriteArgs& arguments,
                                           const api::Context& context);
Result<api::Reply> create_iterations(const ProjectWriteArgs& arguments,
                                     const api::Context& context);

}  // namespace hubward::tools::projects
