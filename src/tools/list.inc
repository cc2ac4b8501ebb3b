// Every tool, in the order in which it is offered. TOOL(name) refers to `tools::name::tool()`.
TOOL(github_search_code)
TOOL(github_read_file)
TOOL(github_list_dir)
TOOL(github_pull_latest)
TOOL(github_list_issues)
TOOL(github_get_issue)
TOOL(github_create_issue)
TOOL(git_commit)
