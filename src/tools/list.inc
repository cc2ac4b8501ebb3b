// Every tool, in the order in which it is listed. TOOL(name) refers to `tools::name::tool()`.

// context
TOOL(get_me)
TOOL(get_teams)
TOOL(get_team_members)
TOOL(ui_get)

// repos: reading
TOOL(get_file_contents)
TOOL(list_branches)
TOOL(list_commits)
TOOL(get_commit)
TOOL(list_tags)
TOOL(get_tag)
TOOL(list_releases)
TOOL(get_latest_release)
TOOL(get_release_by_tag)
TOOL(list_repository_collaborators)
TOOL(search_code)
TOOL(search_commits)
TOOL(search_repositories)

// repos: writing
TOOL(create_branch)
TOOL(create_or_update_file)
TOOL(push_files)
TOOL(delete_file)
TOOL(create_repository)
TOOL(fork_repository)
TOOL(delete_repository)

// issues
TOOL(issue_read)
TOOL(issue_write)
TOOL(list_issues)
TOOL(search_issues)
TOOL(add_issue_comment)
TOOL(update_issue_comment)
TOOL(sub_issue_write)
TOOL(get_label)
TOOL(list_issue_types)
TOOL(list_issue_fields)

// pull_requests
TOOL(search_pull_requests)
TOOL(pull_request_read)
TOOL(list_pull_requests)
TOOL(create_pull_request)
TOOL(update_pull_request)
TOOL(update_pull_request_branch)
TOOL(merge_pull_request)
TOOL(pull_request_review_write)
TOOL(add_comment_to_pending_review)
TOOL(add_reply_to_pull_request_comment)

// users
TOOL(search_users)

// copilot
TOOL(assign_copilot_to_issue)
TOOL(request_copilot_review)

// issues and pull_requests, behind feature flags
TOOL(create_issue)
TOOL(update_issue_title)
TOOL(update_issue_body)
TOOL(update_issue_assignees)
TOOL(update_issue_labels)
TOOL(update_issue_milestone)
TOOL(update_issue_type)
TOOL(update_issue_state)
TOOL(add_sub_issue)
TOOL(remove_sub_issue)
TOOL(reprioritize_sub_issue)
TOOL(add_issue_reaction)
TOOL(add_issue_comment_reaction)
TOOL(remove_issue_reaction)
TOOL(remove_issue_comment_reaction)
TOOL(hide_issue_comment)
TOOL(unhide_issue_comment)
TOOL(set_issue_fields)
TOOL(find_duplicate)
TOOL(issue_dependency_read)
TOOL(issue_dependency_write)
TOOL(update_pull_request_title)
TOOL(update_pull_request_body)
TOOL(update_pull_request_state)
TOOL(update_pull_request_draft_state)
TOOL(request_pull_request_reviewers)
TOOL(create_pull_request_review)
TOOL(submit_pending_pull_request_review)
TOOL(delete_pending_pull_request_review)
TOOL(add_pull_request_review_comment)
TOOL(resolve_review_thread)
TOOL(unresolve_review_thread)
TOOL(add_pull_request_review_comment_reaction)
TOOL(remove_pull_request_review_comment_reaction)
TOOL(hide_pull_request_review_comment)
TOOL(unhide_pull_request_review_comment)
TOOL(hide_pull_request_review)
TOOL(unhide_pull_request_review)

// copilot_issue_intents, labels
TOOL(assign_copilot_to_issue_with_intent)

// actions
TOOL(actions_list)
TOOL(actions_get)
TOOL(get_job_logs)
TOOL(actions_run_trigger)

// code_quality, code_security, dependabot, secret_protection, security_advisories
TOOL(get_code_quality_finding)
TOOL(get_code_scanning_alert)
TOOL(list_code_scanning_alerts)
TOOL(get_dependabot_alert)
TOOL(list_dependabot_alerts)
TOOL(get_secret_scanning_alert)
TOOL(list_secret_scanning_alerts)
TOOL(get_global_security_advisory)
TOOL(list_global_security_advisories)
TOOL(list_repository_security_advisories)
TOOL(list_org_repository_security_advisories)

// git, orgs, stargazers; repos, behind a feature flag
TOOL(get_repository_tree)
TOOL(search_orgs)
TOOL(get_file_blame)

// labels
TOOL(list_label)
TOOL(label_write)

// stargazers
TOOL(list_starred_repositories)
TOOL(star_repository)
TOOL(unstar_repository)

// discussions
TOOL(list_discussions)
TOOL(get_discussion)
TOOL(get_discussion_comments)
TOOL(list_discussion_categories)
TOOL(discussion_comment_write)

// gists
TOOL(list_gists)
TOOL(get_gist)
TOOL(create_gist)
TOOL(update_gist)

// notifications
TOOL(list_notifications)
TOOL(get_notification_details)
TOOL(dismiss_notification)
TOOL(mark_all_notifications_read)
TOOL(manage_notification_subscription)
TOOL(manage_repository_notification_subscription)

// projects
TOOL(projects_list)
TOOL(projects_get)
TOOL(projects_write)

// governance
TOOL(repository_ruleset_read)
TOOL(create_repository_ruleset)
TOOL(custom_properties_read)
TOOL(custom_properties_write)

// checkout, tracker, workspace
TOOL(github_search_code)
TOOL(github_read_file)
TOOL(github_list_dir)
TOOL(github_pull_latest)
TOOL(github_list_issues)
TOOL(github_get_issue)
TOOL(github_create_issue)
TOOL(git_commit)
