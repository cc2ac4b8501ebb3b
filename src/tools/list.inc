// Every tool, in the order in which it is offered. TOOL(name) refers to `tools::name::tool()`.

// context
TOOL(get_me)

// repos: reading
TOOL(list_branches)

// repos: writing

// issues

// pull_requests

// users
TOOL(search_users)

// copilot

// checkout, tracker, workspace
TOOL(github_search_code)
TOOL(github_read_file)
TOOL(github_list_dir)
TOOL(github_pull_latest)
TOOL(github_list_issues)
TOOL(github_get_issue)
TOOL(github_create_issue)
TOOL(git_commit)
