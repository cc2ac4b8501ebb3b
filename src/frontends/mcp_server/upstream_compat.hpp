// github-mcp-server has these names, and hubward does not. A configuration that uses them still
// starts, with a warning. Lists are separated by spaces.
#pragma once

#include <array>
#include <string_view>

namespace hubward::mcp_server {

struct NamedTools {
  std::string_view name;
  std::string_view tools;
};

inline constexpr auto unsupported_toolsets = std::to_array<NamedTools>({
    {"governance",
     "create_repository_ruleset custom_properties_read custom_properties_write "
     "repository_ruleset_read"},
});

struct Feature {
  std::string_view name;
  /// This sentence tells the user what they get instead.
  std::string_view fallback;
  std::string_view tools;
};

inline constexpr auto unsupported_features = std::to_array<Feature>({
    {"remote_mcp_ui_apps", "No MCP Apps forms are shown.", "ui_get"},
    {"mcp_apps_disable_form_deferral", "No MCP Apps forms are shown."},
    {"csv_output", "Lists stay JSON."},
});

/// Each tool is listed with the older ones merged into it. An old name selects the new tool.
inline constexpr auto merged_tools = std::to_array<NamedTools>({
    {"actions_list",
     "list_workflows list_workflow_runs list_workflow_jobs list_workflow_run_artifacts"},
    {"actions_get",
     "get_workflow get_workflow_run get_workflow_job get_workflow_run_usage get_workflow_run_logs "
     "get_workflow_job_logs download_workflow_run_artifact"},
    {"actions_run_trigger",
     "run_workflow rerun_workflow_run rerun_failed_jobs cancel_workflow_run "
     "delete_workflow_run_logs"},
    {"projects_list", "list_projects list_project_fields list_project_items"},
    {"projects_get", "get_project get_project_field get_project_item"},
    {"projects_write", "add_project_item update_project_item delete_project_item"},
});

}  // namespace hubward::mcp_server
