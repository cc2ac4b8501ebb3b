// The default toolsets, and hubward's own.
import { ANYWHERE, MEMBERS_ONLY, NO_TEXT, ORGANISATION, read, SEARCH, write } from "./row.mjs";

const PROJECT = { foreign: "to set GITHUB_REPO is to vouch for it" };
const LOCAL = "it commits in the user's checkout, and sends nothing";
const ALWAYS_HELD = "it never passes without a person, so repos/delete.test.mjs walks it";
const OTHER_CLONE = { lookUp: "a process asks GitHub before it first opens such a clone" };
const NEW = { target: "the log names the new repository" };

const within = (at) => ({ query: `${at.word} repo:${at.repo.fullName}` });
const anywhere = (at) => ({ query: at.word, owner: undefined, repo: undefined });
const cloned = (at) => ({ repo: at.repo.fullName });
const onIssue = (at) => at.onIssue;
const onPull = (at) => at.onPull;
const onThread = (at) => ({ ...at.onPull, threadId: `PRRT_${at.thread.id}` });
const commit = (at) => ({ branch: at.newBranch(), message: "Change it" });
const file = (at) => ({ path: at.newName(), content: "text\n" });

// prettier-ignore
export const ROWS = [
  read("get_me", undefined, NO_TEXT),
  read("get_teams", undefined, { ...ANYWHERE, ...MEMBERS_ONLY }),
  read("get_team_members", (at) => ({ org: at.repo.owner, team_slug: "core" }), ORGANISATION),
  read("search_users", () => ({ query: "maintainer" }), NO_TEXT),

  read("get_file_contents", (at) => ({ path: at.file })),
  read("get_file_contents, of a directory"),
  read("get_file_contents, in a pull request", (at) => ({ path: at.path, ref: `refs/pull/${at.pull.number}/head` })),
  read("get_file_contents, at a commit", (at) => ({ path: "new", sha: at.sha })),
  read("list_branches"),
  read("list_commits", (at) => ({ sha: at.sha })),
  read("get_commit", (at) => ({ sha: at.sha, detail: "full_patch" })),
  read("list_tags"),
  read("get_tag", (at) => ({ tag: at.keeper.name("tag") })),
  read("list_releases"),
  read("get_latest_release"),
  read("get_release_by_tag", (at) => ({ tag: at.keeper.name("tag") })),
  read("list_repository_collaborators", undefined, { ...MEMBERS_ONLY, foreign: "it takes push access" }),
  read("search_code", within, SEARCH),
  read("search_code, anywhere", anywhere, ANYWHERE),
  read("search_commits", within, SEARCH),
  read("search_commits, anywhere", anywhere, ANYWHERE),
  read("search_repositories", within, SEARCH),
  read("search_repositories, in full", (at) => ({ ...anywhere(at), minimal_output: false }), ANYWHERE),

  read("issue_read get", onIssue),
  read("issue_read get_comments", onIssue),
  read("issue_read get_sub_issues", onIssue),
  read("issue_read get_parent", onIssue),
  read("issue_read get_labels", onIssue),
  read("list_issues"),
  read("list_issues, with few fields", () => ({ fields: ["title"] })),
  read("search_issues", (at) => ({ query: at.word })),
  read("search_issues, anywhere", (at) => ({ ...anywhere(at), fields: ["title"] }), ANYWHERE),
  read("get_label", (at) => ({ name: at.keeper.name("label") })),
  read("list_issue_types"),
  read("list_issue_types, of an organisation", () => ({ repo: undefined }), ORGANISATION),
  read("list_issue_fields"),
  read("list_issue_fields, of an organisation", () => ({ repo: undefined }), ORGANISATION),

  read("search_pull_requests", (at) => ({ query: at.word })),
  read("search_pull_requests, anywhere", anywhere, ANYWHERE),
  read("list_pull_requests"),
  read("pull_request_read get", onPull),
  read("pull_request_read get_diff", onPull),
  read("pull_request_read get_status", onPull),
  read("pull_request_read get_files", onPull),
  read("pull_request_read get_commits", onPull),
  read("pull_request_read get_review_comments", onPull),
  read("pull_request_read get_reviews", onPull),
  read("pull_request_read get_comments", onPull),
  read("pull_request_read get_check_runs", onPull),

  read("github_search_code", (at) => ({ ...cloned(at), query: at.word })),
  read("github_read_file", (at) => ({ ...cloned(at), path: at.file })),
  read("github_read_file, of the project", (at) => ({ repo: undefined, path: at.file }), PROJECT),
  read("github_read_file, in a pull request", (at) => ({ ...cloned(at), path: at.path, ref: `#${at.pull.number}` }), OTHER_CLONE),
  read("github_read_file, at a commit", (at) => ({ ...cloned(at), path: at.path, ref: at.sha }), OTHER_CLONE),
  read("github_list_dir", cloned),
  read("github_pull_latest", cloned),
  read("github_list_issues", undefined, PROJECT),
  read("github_get_issue", (at) => ({ number: at.issue.number }), PROJECT),

  write("create_branch", "create-branch", (at) => ({ branch: at.newName(), from_branch: "main" })),
  write("create_or_update_file", "write-files", (at) => ({ ...commit(at), ...file(at) })),
  write("push_files", "write-files", (at) => ({ ...commit(at), files: [file(at)] })),
  write("delete_file", "delete-files", (at) => ({ ...commit(at), path: at.file })),
  write("create_repository", "create-repository", (at) => ({ organization: at.repo.owner, name: at.newName(), private: false }), NEW),
  write("fork_repository", "fork", () => ({})),
  write("delete_repository", "delete-repository", () => ({}), { labels: ALWAYS_HELD, sending: ALWAYS_HELD, running: ALWAYS_HELD }),

  write("issue_write create", "create-issue", () => ({ title: "A fault" })),
  write("issue_write update", "edit-issue", (at) => ({ ...at.onIssue, assignees: ["agent"] })),
  write("add_issue_comment", "comment", (at) => ({ ...at.onIssue, body: "Seen." })),
  write("sub_issue_write add", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.repo.addIssue().id })),
  write("sub_issue_write remove", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.newSubIssue() })),
  write("sub_issue_write reprioritize", "edit-issue", (at) => ({ ...at.onIssue, sub_issue_id: at.newSubIssue(), after_id: at.newSubIssue() })),
  write("assign_copilot_to_issue", "start-agent", onIssue),
  write("github_create_issue", "create-issue", () => ({ title: "A fault", body: "It fails." }), PROJECT),

  write("create_pull_request", "create-pull-request", (at) => ({ title: "Mend", head: at.newBranch(), base: "main" })),
  write("update_pull_request", "edit-pull-request", (at) => ({ ...at.onPull, maintainer_can_modify: true })),
  write("update_pull_request_branch", "edit-pull-request", (at) => at.newPull()),
  write("merge_pull_request", "merge", (at) => at.newPull()),
  write("request_copilot_review", "edit-pull-request", onPull),
  write("pull_request_review_write create", "review", (at) => ({ ...at.newPull(), event: "COMMENT", body: "Fine." })),
  write("pull_request_review_write submit_pending", "review", (at) => ({ ...at.newPendingReview(), event: "COMMENT", body: "Fine." })),
  write("pull_request_review_write delete_pending", "review", (at) => at.newPendingReview()),
  write("pull_request_review_write resolve_thread", "review", onThread),
  write("pull_request_review_write unresolve_thread", "review", onThread),
  write("add_comment_to_pending_review", "review", (at) => ({ ...at.newPendingReview(), path: at.path, body: "Why?", subjectType: "FILE" })),
  write("add_reply_to_pull_request_comment", "comment", (at) => ({ commentId: at.thread.comments[0].id, body: "Done." })),

  write("git_commit", "commit", () => ({ message: "Note it", allow_empty: true }), { reach: LOCAL, labels: LOCAL, target: LOCAL, sending: LOCAL }),
];
