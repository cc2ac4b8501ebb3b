// Every effect, as EFFECT(name, extent). Rule files spell the name with `-` for `_`.
// The extent is `local` for work that stays in the user's own clone, `hosted` for a change that
// whoever can see the action's repository can see, and otherwise `wide`.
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
EFFECT(leased_push, wide)
// To the branch that is known to be the remote's default.
EFFECT(leased_default_push, wide)
EFFECT(force_push, wide)
EFFECT(mirror_push, wide)
EFFECT(prune_push, wide)
EFFECT(delete_ref, wide)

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
EFFECT(fork, wide)
// Any other change on GitHub, such as a release or a label.
EFFECT(change, hosted)
// The user's own notifications or subscriptions change. With no repository, those of all do.
EFFECT(change_inbox, wide)

EFFECT(delete_files, hosted)
// Other people's work goes for good, such as their comment, or a label and every use of it.
EFFECT(delete_content, hosted)
EFFECT(write_through_symlink, wide)
EFFECT(start_agent, hosted)
EFFECT(start_workflow, hosted)
// A workflow run, or its logs.
EFFECT(delete_run, wide)
EFFECT(merge, hosted)
// An existing repository becomes public.
EFFECT(make_public, wide)
// Content goes into something new that is public: a repository or a gist.
EFFECT(publish, hosted)
EFFECT(archive_repository, wide)
EFFECT(delete_repository, wide)
EFFECT(delete_release, wide)
EFFECT(delete_release_asset, wide)
EFFECT(delete_secret, wide)
EFFECT(delete_ssh_key, wide)
EFFECT(delete_gpg_key, wide)
// Any REST request with the method DELETE.
EFFECT(rest_delete, wide)
// A GraphQL mutation that deletes something.
EFFECT(graphql_delete, wide)

// These follow from other actions; decide/consequences.hpp adds them.
EFFECT(write_default_branch, wide)
EFFECT(write_workflow, wide)
// More people can see the write than can see the action's source, which the caller has read.
EFFECT(leak, wide)
EFFECT(send_secret, wide)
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
