// github-mcp-server once had these names. A configuration that uses them still works.
#pragma once

#include <array>
#include <string_view>

namespace hubward::mcp_server {

struct NamedTools {
  std::string_view name;
  std::string_view tools;
};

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
