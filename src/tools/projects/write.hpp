// The methods of projects_write. Those for items are defined in write_items.cpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/projects/item.hpp"

namespace hubward::tools::projects {

/// Identifies an item by its node id, by its id, or by its issue.
struct ItemRef {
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

struct ProjectWriteArgs : ProjectArgs, ItemRef {
  std::string item_type;
  std::int64_t pull_request_number = 0;
  std::vector<ItemRef> items;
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
  std::vector<Result<Json>> found_items;
};

/// Fetches the project, and returns the actions for a change to it.
Result<policy::Actions> prepare_change(ProjectWriteArgs& args, const api::Context& context);
/// Returns the plan for a deletion, with a preview that shows `what` to the user.
api::CallPlan deletion_plan(const ProjectWriteArgs& args, policy::Actions actions,
                            std::string what);

std::vector<api::Method<ProjectWriteArgs>> item_methods();

/// Returns the methods for status updates, views, iteration fields and the project itself.
std::vector<api::Method<ProjectWriteArgs>> project_methods();

}  // namespace hubward::tools::projects
