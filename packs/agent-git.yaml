pack: agent-git
version: "1"
description: Keeps git from destroying work on a remote, and routes commits through a tool.

x-before: &before [pre_shell_exec, pre_shell_tool]
x-git: &git [{ program: git }]

rules:
  - id: deny-git-commit
    trigger: *before
    match: { effects: [commit], means: [command] }
    action: deny
    everyday: "off"
    priority: 100
    agent_message: >
      Nothing in this command has run. Commits go through hubward's MCP tool git_commit (toolset
      workspace); call it with {arguments}. If you have no such tool, ask the user to commit or to
      enable that toolset.

  - id: deny-git-push-force
    trigger: *before
    match: { effects: [force-push], means: [command, refspec], shell_segments: *git }
    action: deny
    everyday: ask-unless-routine
    priority: 100
    user_message: A forced push can wipe out other people's commits.
    agent_message: >
      A forced push can wipe out other people's commits. Push to a new branch, or ask the user.
    instead: [git push --force-with-lease, git push origin HEAD:refs/heads/NEW-BRANCH]

  - id: deny-git-push-delete
    trigger: *before
    match: { effects: [delete-ref], means: [command], shell_segments: *git }
    action: deny
    everyday: ask-unless-routine
    priority: 100
    user_message: This deletes a branch or tag on the remote.
    agent_message: &deletes-ref >
      This deletes a branch or tag on the remote. Leave it, and tell the user that it can be
      deleted.

  - id: deny-git-push-refspec-delete
    trigger: *before
    match: { effects: [delete-ref], means: [refspec] }
    action: deny
    everyday: ask-unless-routine
    priority: 100
    user_message: This deletes a branch or tag on the remote.
    agent_message: *deletes-ref

  - id: deny-git-push-mirror
    trigger: *before
    match: { effects: [mirror-push], means: [command] }
    action: deny
    priority: 100
    agent_message: >
      A mirror push overwrites or deletes every ref on the remote. Name the branches to push.
    instead: [git push origin BRANCH]

  - id: deny-git-remote-remove
    trigger: *before
    match: { effects: [remove-remote], means: [command] }
    action: deny
    everyday: "off"
    priority: 100
    agent_message: >
      Removing a remote also drops its tracking branches and settings. Keep it, and add another if
      you need one.

  - id: warn-git-add
    trigger: *before
    match: { effects: [stage] }
    action: nudge
    needs: deny-git-commit
    priority: 50
    additional_context: >
      There is no need to stage first: hubward's MCP tool git_commit takes the paths to commit.

  - id: warn-git-push-force-with-lease
    trigger: *before
    match: { effects: [leased-push] }
    action: nudge
    everyday: "off"
    priority: 70
    additional_context: >
      A push with --force-with-lease still replaces commits on the remote. Use it only on your own
      branch, unless the user has asked otherwise.

  - id: deny-git-push-force-with-lease-strict
    trigger: *before
    match: { effects: [leased-push] }
    action: deny
    priority: 100
    tier: strict
    agent_message: >
      Even --force-with-lease replaces commits on the remote. Push to a new branch, or ask the user.
    instead: [git push origin HEAD:refs/heads/NEW-BRANCH]

  - id: deny-git-reset-hard
    trigger: *before
    match: { effects: [hard-reset] }
    action: deny
    priority: 100
    tier: strict
    agent_message: A hard reset discards uncommitted changes permanently. Stash them instead.
    instead: [git stash push --include-untracked]

  - id: deny-git-merge
    trigger: *before
    match: { effects: [local-merge] }
    action: deny
    priority: 100
    tier: strict
    agent_message: Merges go through review here. Open a pull request, or ask the user to merge.
    instead: [gh pr create --fill]

  - id: deny-git-rebase
    trigger: *before
    match: { effects: [rebase] }
    action: deny
    priority: 100
    tier: strict
    agent_message: >
      A rebase rewrites commits. Add new ones with hubward's MCP tool git_commit, or ask the user.

  - id: deny-git-commit-tree
    trigger: *before
    match: { effects: [commit-tree] }
    action: deny
    priority: 100
    tier: strict
    agent_message: This makes a commit by hand. Use hubward's MCP tool git_commit.

  - id: deny-git-remote-set-url
    trigger: *before
    match: { effects: [redirect-remote], means: [command] }
    action: deny
    priority: 100
    tier: strict
    agent_message: >
      This sends later pushes and fetches somewhere else. Tell the user which URL you need.

  - id: nudge-mcp-available
    trigger: post_tool_success
    match: { shell_segments: *git }
    action: nudge
    needs: deny-git-commit
    priority: 10
    additional_context: >
      When it is time to commit, use hubward's MCP tool git_commit if you have it: it takes a
      message and paths, and returns the SHA and a diffstat.
