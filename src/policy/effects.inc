// Every effect, as EFFECT(name, reach). Rule files spell the name with `-` for `_`.
// The reach is `local` for work that stays in the user's own clone, and otherwise `wide`.
EFFECT(read, local)
// Any program starts. Each invocation has one such action, beside those that say more.
EFFECT(run, local)

EFFECT(stage, local)
EFFECT(commit, local)
EFFECT(commit_tree, local)
EFFECT(hard_reset, local)
EFFECT(local_merge, local)
EFFECT(rebase, local)

EFFECT(remove_remote, wide)
EFFECT(redirect_remote, wide)
EFFECT(push, wide)
EFFECT(leased_push, wide)
EFFECT(force_push, wide)
EFFECT(mirror_push, wide)
EFFECT(prune_push, wide)
EFFECT(delete_ref, wide)

// Only tools have these, down to `start_agent`.
EFFECT(create_issue, wide)
EFFECT(edit_issue, wide)
EFFECT(comment, wide)
EFFECT(react, wide)
EFFECT(create_pull_request, wide)
EFFECT(edit_pull_request, wide)
EFFECT(review, wide)
EFFECT(approve, wide)
EFFECT(create_branch, wide)
// A commit made on GitHub, to the action's ref and paths.
EFFECT(write_files, wide)
EFFECT(write_through_symlink, wide)
EFFECT(delete_files, wide)
EFFECT(create_repository, wide)
EFFECT(fork, wide)
EFFECT(start_agent, wide)

EFFECT(merge, wide)
// An existing repository becomes public.
EFFECT(make_public, wide)
// Content goes into a new public repository.
EFFECT(publish, wide)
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
