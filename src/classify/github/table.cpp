// This table lists GitHub's mutations, and its routes with a method other than GET. An unlisted one
// needs approval, so a row only ever allows something or describes the risk more exactly.
#include <array>

#include "classify/github/operation.hpp"
#include "classify/github/refinements.hpp"

namespace hubward::classify {
namespace {

using enum policy::Effect;

constexpr auto table = std::to_array<Operation>({
    // These change nothing.
    {.effect = read,
     .routes = "POST /markdown, POST /markdown/raw",
     .refine = refine::without_actions},
    {.effect = read,
     .routes = "POST repo/releases/generate-notes, POST org|users/attestations/bulk-list",
     .refine = refine::without_text},

    // Issues and discussions.
    {.effect = create_issue,
     .routes = "POST repo/issues",
     .mutations = "createIssue convertProjectV2DraftIssueItemToIssue",
     .commands = "issue create",
     .refine = refine::assignees},
    {.effect = edit_issue,
     .routes = "PATCH repo/issues/#, POST repo/issues/#/assignees",
     .mutations = "updateIssue addAssigneesToAssignable",
     .commands = "issue edit",
     .refine = refine::assignees},
    {.effect = edit_issue, .mutations = "replaceActorsForAssignable", .refine = refine::actors},
    {.effect = edit_issue,
     .routes =
         "DELETE repo/issues/#/assignees, POST|PUT|DELETE repo/issues/#/labels, "
         "DELETE repo/issues/#/labels/{label...}, PUT|DELETE repo/issues/#/lock, "
         "POST repo/issues/#/dependencies/blocked_by, "
         "DELETE repo/issues/#/dependencies/blocked_by/#, "
         "POST|PUT repo/issues/#/issue-field-values, "
         "DELETE repo/issues/#/issue-field-values/#, POST repo/issues/#/relates_to|sub_issues, "
         "DELETE repo/issues/#/relates_to/#, DELETE repo/issues/#/sub_issue, "
         "PATCH repo/issues/#/sub_issues/priority, "
         "POST repo/issues/#/suggestions/#/approve|dismiss, PUT|DELETE repo/issues/comments/#/pin",
     .mutations =
         "closeIssue reopenIssue setIssueStatus updateIssueIssueType transferIssue pinIssue "
         "unpinIssue pinIssueComment unpinIssueComment lockLockable unlockLockable "
         "unmarkIssueAsDuplicate removeAssigneesFromAssignable addLabelsToLabelable "
         "removeLabelsFromLabelable clearLabelsFromLabelable addBlockedBy removeBlockedBy "
         "addRelatesTo removeRelatesTo addSubIssue removeSubIssue reprioritizeSubIssue "
         "addCloseIssueReferences removeCloseIssueReferences createIssueFieldValue "
         "setIssueFieldValue updateIssueFieldValue deleteIssueFieldValue "
         "applyPendingIssueSuggestions rejectPendingIssueSuggestions",
     .commands = "issue close, issue reopen, issue lock, issue unlock, issue pin, issue unpin, "
                 "issue transfer"},
    {.effect = comment,
     .routes = "POST repo/issues|pulls/#/comments, PATCH repo/issues|pulls/comments/#, "
               "POST repo/pulls/#/comments/#/replies, POST repo/commits/{commit}/comments, "
               "PATCH repo/comments/#",
     .mutations = "addComment updateIssueComment addDiscussionComment updateDiscussionComment "
                  "addPullRequestReviewComment updatePullRequestReviewComment "
                  "addPullRequestReviewThreadReply minimizeComment unminimizeComment",
     .commands = "issue comment, pr comment, discussion comment"},
    // GitHub has neither route, but agents often guess them for a reply, and learn from the 404.
    {.effect = comment,
     .routes = "POST repo/pulls/comments/#/replies, POST repo/pulls/#/comments/#"},
    {.effect = react,
     .routes = "POST repo/issues|comments|releases/#/reactions, "
               "POST repo/issues|pulls/comments/#/reactions, "
               "DELETE repo/issues|comments|releases/#/reactions/#, "
               "DELETE repo/issues|pulls/comments/#/reactions/#",
     .mutations = "addReaction removeReaction addUpvote removeUpvote addDiscussionPollVote"},
    {.effect = change,
     .mutations = "createDiscussion updateDiscussion closeDiscussion reopenDiscussion "
                  "markDiscussionCommentAsAnswer unmarkDiscussionCommentAsAnswer",
     .commands = "discussion create, discussion edit"},
    {.effect = change,
     .routes = "POST repo/labels|milestones, PATCH repo/labels/{label...}, PATCH repo/milestones/#",
     .mutations = "createLabel updateLabel",
     .commands = "label create, label edit, label clone"},

    // Pull requests and reviews.
    {.effect = create_pull_request,
     .routes = "POST repo/pulls",
     .mutations = "createPullRequest revertPullRequest",
     .commands = "pr create, pr revert",
     .refine = refine::assignees},
    {.effect = edit_pull_request,
     .routes = "PATCH repo/pulls/#, POST|DELETE repo/pulls/#/requested_reviewers, "
               "POST repo/pulls/#/requested_reviewers/rerequest, PUT repo/pulls/#/update-branch, "
               "POST repo/stacks, POST repo/stacks/#/add|unstack",
     .mutations = "updatePullRequest closePullRequest reopenPullRequest updatePullRequestBranch "
                  "markPullRequestReadyForReview convertPullRequestToDraft requestReviews "
                  "requestReviewsByLogin rerequestReviews requestCopilotCodeReview "
                  "disablePullRequestAutoMerge dequeuePullRequest",
     .commands = "pr edit, pr close, pr reopen, pr ready, pr lock, pr unlock, pr update-branch, "
                 "pr merge --disable-auto",
     .refine = refine::assignees},
    {.effect = review,
     .routes = "POST repo/pulls/#/reviews, POST repo/pulls/#/reviews/#/events",
     .mutations = "addPullRequestReview submitPullRequestReview",
     .commands = "pr review",
     .refine = refine::review},
    {.effect = review,
     .routes = "PUT|DELETE repo/pulls/#/reviews/#",
     .mutations = "updatePullRequestReview deletePullRequestReview addPullRequestReviewThread "
                  "resolveReviewThread unresolveReviewThread markFileAsViewed unmarkFileAsViewed"},
    {.effect = merge,
     .routes = "PUT repo/pulls/{number}/merge|merge-async",
     .mutations = "mergePullRequest enablePullRequestAutoMerge enqueuePullRequest",
     .commands = "pr merge",
     .refine = refine::pull_merge},
    {.effect = merge,
     .routes = "POST repo/merges",
     .mutations = "mergeBranch",
     .refine = refine::merge},

    // Branches and commits. The enforcer adds what follows from the ref and the paths.
    {.effect = create_branch,
     .routes = "POST repo/git/refs",
     .mutations = "createRef",
     .refine = refine::new_ref},
    {.effect = create_branch, .mutations = "createLinkedBranch", .commands = "issue develop"},
    {.effect = write_files,
     .routes = "PATCH repo/git/refs|ref/{ref_path...}",
     .mutations = "updateRef",
     .refine = refine::ref_update},
    {.effect = write_files, .mutations = "updateRefs", .refine = refine::ref_updates},
    {.effect = write_files, .routes = "PUT repo/contents/{path...}", .refine = refine::file_commit},
    {.effect = write_files, .mutations = "createCommitOnBranch", .refine = refine::graphql_commit},
    {.effect = write_files,
     .routes = "POST repo/merge-upstream",
     .commands = "repo sync",
     .refine = refine::fork_sync},
    {.effect = change, .routes = "POST repo/git/blobs", .refine = refine::blob},
    {.effect = change, .routes = "POST repo/git/trees", .refine = refine::tree},
    {.effect = change, .routes = "POST repo/git/commits|tags"},

    // Projects.
    {.effect = change,
     .routes = "POST org|users/projectsV2/#/drafts|fields|items|views, "
               "POST user/{id}/projectsV2/#/drafts, PATCH org|users/projectsV2/#/items/#",
     .mutations = "createProjectV2 copyProjectV2 createProjectV2Field createProjectV2IssueField "
                  "createProjectV2View updateProjectV2View createProjectV2StatusUpdate "
                  "updateProjectV2StatusUpdate addProjectV2ItemById addProjectV2DraftIssue "
                  "updateProjectV2DraftIssue updateProjectV2ItemFieldValue "
                  "clearProjectV2ItemFieldValue updateProjectV2ItemPosition archiveProjectV2Item "
                  "unarchiveProjectV2Item linkProjectV2ToRepository unlinkProjectV2FromRepository",
     .commands = "project create, project copy, project close, project field-create, "
                 "project item-add, project item-create, project item-edit, project item-archive, "
                 "project link, project unlink"},
    {.effect = change,
     .mutations = "updateProjectV2",
     .commands = "project edit",
     .refine = refine::project_edit},

    // The user's own inbox and stars.
    {.effect = change_inbox,
     .routes = "PUT /notifications, PUT repo/notifications, PATCH|DELETE /notifications/threads/#, "
               "PUT|DELETE /notifications/threads/#/subscription, PUT|DELETE repo/subscription",
     .mutations = "updateSubscription"},
    {.effect = change,
     .routes = "PUT|DELETE user/starred/{owner}/{name}, PUT|DELETE /gists/{id}/star",
     .mutations = "addStar removeStar"},

    // Releases, gists and new repositories.
    {.effect = change,
     .routes = "POST repo/releases",
     .commands = "release create",
     .refine = refine::new_release},
    {.effect = change,
     .routes = "PATCH repo/releases/#",
     .commands = "release edit",
     .refine = refine::release_edit},
    {.effect = publish_release,
     .summary = "changes the files of a release of {target}, which may be published",
     .routes = "POST repo/releases/#/assets, PATCH repo/releases/assets/#",
     .commands = "release upload"},
    {.effect = publish_release,
     .summary = "publishes a release of {target}",
     .commands = "skill publish"},
    {.effect = publish,
     .routes = "POST /gists, POST|PATCH /gists/{id}/**",
     .commands = "gist create, gist edit, gist rename",
     .refine = refine::gist},
    {.effect = create_repository,
     .routes = "POST org|user/repos",
     .mutations = "createRepository",
     .commands = "repo create",
     .refine = refine::new_repository},
    {.effect = create_repository,
     .routes = "POST repo/generate",
     .mutations = "cloneTemplateRepository",
     .refine = refine::from_template},
    {.effect = policy::Effect::fork,
     .routes = "POST repo/forks",
     .commands = "repo fork",
     .refine = refine::fork},

    // Workflows and agents.
    {.effect = change,
     .routes = "POST repo/actions/runs/#/cancel|force-cancel",
     .commands = "run cancel"},
    {.effect = start_workflow,
     .routes = "POST repo/actions/workflows/{workflow}/dispatches",
     .commands = "workflow run",
     .refine = refine::workflow_run},
    {.effect = start_workflow,
     .routes = "POST repo/actions/runs/#/rerun-failed-jobs",
     .commands = "run rerun --failed",
     .refine = refine::failed_jobs},
    {.effect = start_workflow,
     .routes = "POST repo/actions/jobs|runs/#/rerun, POST repo/check-runs|check-suites/#/rerequest",
     .mutations = "rerequestCheckSuite",
     .commands = "run rerun",
     .refine = refine::rerun},
    {.effect = start_workflow,
     .routes = "POST repo/dispatches|deployments, POST repo/actions/runs/#/approve, POST "
               "repo/pages/builds",
     .mutations = "createDeployment"},
    {.effect = start_agent,
     .routes = "POST /agents/repos/{owner}/{name}/tasks",
     .commands = "agent-task create, copilot"},
    {.effect = set_status,
     .summary = "sets a status or a check in {target}",
     .routes = "POST repo/statuses/{commit...}, POST repo/check-runs|check-suites, "
               "PATCH repo/check-runs/#, POST repo/deployments/#/statuses",
     .mutations = "createCheckRun updateCheckRun createCheckSuite createDeploymentStatus"},

    // Deletions.
    {.effect = delete_repository, .routes = "DELETE repo", .commands = "repo delete"},
    {.effect = archive_repository, .mutations = "archiveRepository", .commands = "repo archive"},
    {.effect = delete_ref,
     .routes = "DELETE repo/git/refs|ref/{ref_path...}",
     .mutations = "deleteRef",
     .commands = "pr close --delete-branch",
     .refine = refine::ref_deletion},
    {.effect = delete_files,
     .routes = "DELETE repo/contents/{path...}",
     .refine = refine::file_commit},
    {.effect = delete_release, .routes = "DELETE repo/releases/#", .commands = "release delete"},
    {.effect = delete_release_asset,
     .routes = "DELETE repo/releases/assets/#",
     .commands = "release delete-asset"},
    {.effect = delete_run,
     .routes = "DELETE repo/actions/runs|artifacts/#, DELETE repo/actions/runs/#/logs",
     .commands = "run delete"},
    {.effect = delete_secret,
     .routes = "DELETE repo|org|user/actions|agents|codespaces|dependabot/secrets/{name}, "
               "DELETE repo/environments/{environment}/secrets/{name}",
     .commands = "secret delete"},
    {.effect = delete_ssh_key,
     .routes = "DELETE user/keys|ssh_signing_keys/#",
     .commands = "ssh-key delete"},
    {.effect = delete_gpg_key, .routes = "DELETE user/gpg_keys/#", .commands = "gpg-key delete"},
    {.effect = delete_content,
     .routes =
         "DELETE repo/issues|pulls/comments/#, DELETE repo/comments|milestones|deployments/#, "
         "DELETE repo/labels/{label...}, DELETE repo/actions/caches/**, DELETE /gists/{id}/**, "
         "DELETE org|users/projectsV2/#/items/#, DELETE org|user|users/packages/**",
     .mutations = "deleteIssue deleteIssueComment deletePullRequestReviewComment deleteDiscussion "
                  "deleteDiscussionComment deleteLabel deleteDeployment deletePackageVersion "
                  "deleteProjectV2 deleteProjectV2Field deleteProjectV2Item deleteProjectV2View "
                  "deleteProjectV2StatusUpdate deleteProjectV2Workflow",
     .commands = "issue delete, issue comment --delete-last, pr comment --delete-last, "
                 "discussion comment --delete, label delete, cache delete, gist delete, "
                 "project delete, project field-delete, project item-delete, codespace delete"},

    // Access.
    {.effect = transfer_repository,
     .summary = "transfers {target} to {new_owner}",
     .routes = "POST repo/transfer"},
    {.effect = change_access,
     .summary = "gives {login} {permission|write} access to {target}",
     .routes = "PUT repo/collaborators/{login}"},
    {.effect = change_access,
     .summary = "takes away the access of {login} to {target}",
     .routes = "DELETE repo|org/collaborators|members|memberships|outside_collaborators/{login}"},
    {.effect = change_access,
     .summary = "gives {login} the role {role|member} in {target}",
     .routes = "PUT org/memberships/{login}"},
    {.effect = change_access,
     .summary = "changes the members, teams, roles, invitations or apps of {target}",
     .routes = "* repo|org/invitations|collaborators|members|memberships|outside_collaborators/**, "
               "* org/teams|organization-roles|security-managers|public_members|blocks/**, "
               "* org/personal-access-tokens|personal-access-token-requests/**, * team/**, "
               "* user/blocks|memberships|repository_invitations|installations/**, "
               "PUT|DELETE /app/installations/**",
     .mutations =
         "updateTeamsRepository removeOutsideCollaborator updateProjectV2Collaborators "
         "linkProjectV2ToTeam unlinkProjectV2FromTeam grantMigratorRole revokeMigratorRole "
         "inviteEnterpriseAdmin inviteEnterpriseMember removeEnterpriseAdmin "
         "removeEnterpriseMember addEnterpriseOrganizationMember "
         "updateEnterpriseAdministratorRole updateEnterpriseOwnerOrganizationRole "
         "accessUserNamespaceRepository",
     .commands = "project link --team, project unlink --team, repo create --team"},
    {.effect = change_keys,
     .summary = "adds a deploy key to {target}",
     .routes = "POST repo/keys",
     .commands = "repo deploy-key add"},
    {.effect = change_keys,
     .summary = "removes a deploy key from {target}",
     .routes = "DELETE repo/keys/#",
     .commands = "repo deploy-key delete"},
    {.effect = change_keys,
     .summary = "adds a key to the account",
     .routes = "POST user/keys|gpg_keys|ssh_signing_keys",
     .commands = "ssh-key add, gpg-key add"},
    {.effect = change_keys,
     .summary = "creates or revokes a token",
     .routes =
         "POST repo|org/actions/runners/registration-token|remove-token|generate-jitconfig, "
         "POST /app/installations/#/access_tokens, * /applications|credentials|installation/**, "
         "POST /app-manifests/{code}/conversions",
     .refine = refine::without_text},
    {.effect = change_webhooks,
     .summary = "sends the events of {target} to {config/url}",
     .routes = "POST repo|org/hooks"},
    {.effect = change_webhooks,
     .summary = "changes or triggers a webhook of {target}",
     .routes = "* repo|org/hooks/**, * /app/hook/**"},

    // Secrets and protections.
    {.effect = change_secrets,
     .summary = "sets the secret {name|operand|that it names} of {target}",
     .routes = "* repo|org|user/actions|agents|codespaces|dependabot/secrets/{name}/**, "
               "PUT repo/environments/{environment}/secrets/{name}",
     .commands = "secret set",
     .refine = refine::without_text},
    {.effect = change_secrets,
     .summary = "changes the variables of {target}",
     .routes = "* repo|org/actions|agents/variables/**, "
               "* repo/environments/{environment}/variables/**",
     .commands = "variable set, variable delete"},
    {.effect = change_protection,
     .summary = "changes the protection of the branch {branch} of {target}",
     .routes = "* repo/branches/{branch}/protection/**"},
    {.effect = change_settings,
     .summary = "renames the branch {branch} of {target} to {new_name}",
     .routes = "POST repo/branches/{branch}/rename"},
    {.effect = change_protection,
     .summary = "changes the rules that protect the branches or environments of {target}",
     .routes = "* repo|org|enterprise/rulesets/**, * repo/branches|environments/**",
     .mutations =
         "createBranchProtectionRule updateBranchProtectionRule deleteBranchProtectionRule "
         "createRepositoryRuleset updateRepositoryRuleset deleteRepositoryRuleset "
         "createEnvironment updateEnvironment deleteEnvironment"},
    {.effect = change_protection,
     .summary = "dismisses a review, or decides on a deployment, in {target}",
     .routes = "PUT repo/pulls/#/reviews/#/dismissals, "
               "POST repo/actions/runs/#/pending_deployments|deployment_protection_rule",
     .mutations = "dismissPullRequestReview approveDeployments rejectDeployments"},
    {.effect = change_protection,
     .summary = "changes the security features or alerts of {target}",
     .routes = "* repo|org|enterprise/secret-scanning|code-scanning|code-security|dependabot/**, "
               "* repo/vulnerability-alerts|automated-security-fixes|immutable-releases, "
               "* repo/private-vulnerability-reporting",
     .mutations = "dismissRepositoryVulnerabilityAlert"},

    // Settings.
    {.effect = change_settings,
     .summary = "changes {names} in the settings of {target}",
     .routes = "PATCH repo",
     .mutations = "updateRepository",
     .commands = "repo edit",
     .refine = refine::repository_edit},
    {.effect = change_settings, .summary = "renames {target}", .commands = "repo rename"},
    {.effect = change_settings,
     .summary = "switches the workflow {workflow|operand|that it names} of {target} on or off",
     .routes = "PUT repo/actions/workflows/{workflow}/enable|disable",
     .commands = "workflow enable, workflow disable"},
    {.effect = change_settings,
     .summary = "changes the settings of {target}",
     .routes =
         "PATCH org|user, * repo|org/actions/permissions|oidc|policies|runners|runner-groups/**, "
         "* repo|org|user/interaction-limits|properties|settings/**, * enterprise/properties/**, "
         "* repo/topics|autolinks|pages/**, * org/issue-fields|issue-types/**",
     .mutations = "unarchiveRepository updateTopics setRepositoryCustomPropertyValues "
                  "setRepositoryInteractionLimit setOrganizationInteractionLimit "
                  "setUserInteractionLimit markProjectV2AsTemplate unmarkProjectV2AsTemplate",
     .commands =
         "repo unarchive, repo autolink create, repo autolink delete, project mark-template"},
});

}  // namespace

std::span<const Operation> operations() { return table; }

}  // namespace hubward::classify
