// Every effect, as EFFECT(name, extent). Rule files spell the name with `-` for `_`.
// The extent is `local` for work that stays in the user's own clone; `hosted` for a change on GitHub
// whose content others can read; `remote` for any other change on GitHub; and otherwise `wide`.
EFFECT(read, local)
// Any program starts. Each invocation has one such action, beside those that say more.
EFFECT(run, local)
// The work goes on in a checkout, which is the action's path, of the action's repository.
EFFECT(work_in, local)

EFFECT(stage, local)
EFFECT(commit, local)
EFFECT(commit_tree, local)
EFFECT(hard_reset, local)
EFFECT(local_merge, local)
EFFECT(rebase, local)

// A command would discard work of which no snapshot can be taken.
EFFECT(lose_work, wide)
EFFECT(remove_remote, wide)
EFFECT(redirect_remote, wide)
// Each push has one such action, beside those that say more.
EFFECT(push, hosted)
EFFECT(leased_push, remote)
// To the branch that is known to be the remote's default.
EFFECT(leased_default_push, remote)
// A push would take somebody else's commits off a branch.
EFFECT(drop_commits, remote)
// A tag is created or moved on GitHub.
EFFECT(write_tag, remote)
EFFECT(force_push, remote)
EFFECT(mirror_push, remote)
EFFECT(prune_push, remote)
EFFECT(delete_ref, remote)

EFFECT(create_issue, hosted)
EFFECT(edit_issue, hosted)
EFFECT(comment, hosted)
EFFECT(react, hosted)
EFFECT(create_pull_request, hosted)
EFFECT(edit_pull_request, hosted)
EFFECT(review, hosted)
EFFECT(approve, hosted)
EFFECT(create_branch, hosted)
// A commit made on GitHub, to the action's ref and paths. No ref means the default branch.
EFFECT(write_files, hosted)
EFFECT(create_repository, hosted)
// The action's repository is copied. Another action creates the copy.
EFFECT(fork, remote)
// Any other change on GitHub. Alone it is harmless, as for a label or a draft release. Otherwise one
// of the effects below stands beside it, and says what is at stake.
EFFECT(change, hosted)
// The user's own notifications or subscriptions change. With no repository, those of all do.
EFFECT(change_inbox, remote)

EFFECT(delete_files, hosted)
// Other people's work goes for good, such as their comment, or a label and every use of it.
EFFECT(delete_content, hosted)
EFFECT(write_through_symlink, wide)
EFFECT(start_agent, hosted)
EFFECT(start_workflow, hosted)
// A workflow run, or its logs.
EFFECT(delete_run, remote)
EFFECT(merge, hosted)
// An existing repository becomes public.
EFFECT(make_public, remote)
// Content goes into something new that is public: a repository or a gist.
EFFECT(publish, hosted)
EFFECT(archive_repository, remote)
EFFECT(delete_repository, remote)
EFFECT(delete_release, remote)
EFFECT(delete_release_asset, remote)
EFFECT(delete_secret, remote)
EFFECT(delete_ssh_key, remote)
EFFECT(delete_gpg_key, remote)
EFFECT(transfer_repository, remote)
// A release that is no draft is created or changed.
EFFECT(publish_release, remote)
// The status or a check of a commit is set, or that of a deployment.
EFFECT(set_status, remote)
// Collaborators, teams, members, roles, invitations or the access of apps change.
EFFECT(change_access, remote)
// A deploy key, an SSH or GPG key, or a token is added or revoked.
EFFECT(change_keys, remote)
EFFECT(change_webhooks, remote)
// Branch protection, rulesets, environments or security features change, or one of their findings is
// set aside.
EFFECT(change_protection, remote)
// Secrets or variables of workflows change.
EFFECT(change_secrets, remote)
// Other settings of a repository, an organisation or an account change.
EFFECT(change_settings, remote)
// A write to GitHub that the table of operations does not list.
EFFECT(unknown_write, remote)
// Any REST request with the method DELETE.
EFFECT(rest_delete, remote)
// A GraphQL mutation that deletes something.
EFFECT(graphql_delete, remote)

// These follow from other actions; enforce/derived_actions.hpp adds them.
EFFECT(write_default_branch, wide)
EFFECT(write_workflow, wide)
// More people can see the write than can see the action's source, which the caller has read.
EFFECT(leak, wide)
EFFECT(send_secret, wide)
// The text holds something that has the shape or the name of a secret, but no known format.
EFFECT(send_likely_secret, wide)
// The text holds one of hubward's markers or placeholders.
EFFECT(send_marker, wide)
// The settings put the repository out of reach.
EFFECT(trespass, wide)

// git would run a hook or a configured program that came about after the server started.
EFFECT(run_new_program, wide)
EFFECT(reveal_token, wide)
// A command of hubward's that is meant for the person in charge.
EFFECT(act_as_person, wide)
// hubward runs with settings other than the user's.
EFFECT(override_settings, wide)
// hubward's settings, state or hook entries change.
EFFECT(tamper, wide)

// Anything may happen, since the text does not spell it out.
EFFECT(unknown, wide)
// Anything may happen, since the text is malformed or past a limit.
EFFECT(unreadable, wide)
