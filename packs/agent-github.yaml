pack: agent-github
version: "1"
description: Covers the other ways to the same harm, the token, and the guard itself. No bypass lifts it.

x-before: &before [pre_shell_exec, pre_shell_tool]

rules:
  - id: deny-indirect-force-push
    trigger: *before
    match: { effects: [force-push], means: [setting, api] }
    action: deny
    priority: 100
    agent_message: >
      Through git's settings or GitHub's API, this forces a branch, which can wipe out other
      people's commits. Push to a new branch, or ask the user.
    instead: [git push origin HEAD:refs/heads/NEW-BRANCH]

  - id: deny-indirect-delete-ref
    trigger: *before
    match: { effects: [delete-ref], means: [setting, api] }
    action: deny
    priority: 100
    agent_message: >
      Through git's settings or GitHub's API, this deletes a branch or tag on the remote. Name what
      to push, and tell the user what can go.
    instead: [git push origin HEAD:refs/heads/BRANCH]

  - id: deny-indirect-mirror
    trigger: *before
    match: { effects: [mirror-push], means: [setting, api] }
    action: deny
    priority: 100
    agent_message: >
      A push to a remote that is set to mirror overwrites or deletes every ref there. Use an
      ordinary remote, or ask the user.
    instead: [git remote add NAME URL]

  - id: deny-indirect-remote-remove
    trigger: *before
    match: { effects: [remove-remote], means: [setting, api] }
    action: deny
    priority: 100
    agent_message: >
      This removes a remote from git's settings. Keep it, and add another if you need one.
    instead: [git remote add NAME URL]

  - id: deny-indirect-remote-set-url
    trigger: *before
    match: { effects: [redirect-remote], means: [setting, api] }
    action: deny
    priority: 100
    tier: strict
    agent_message: >
      This sends later pushes and fetches somewhere else. Tell the user which URL you need.

  - id: deny-indirect-archive
    trigger: *before
    match: { effects: [archive-repository], means: [setting, api] }
    action: deny
    priority: 100
    agent_message: Archiving freezes the repository for everyone. Leave that to the user.

  - id: deny-git-push-prune
    trigger: *before
    match: { effects: [prune-push] }
    action: deny
    priority: 100
    agent_message: >
      Pruning deletes each branch on the remote that this clone lacks. Name the branches to push.
    instead: [git push origin BRANCH]

  - id: deny-gh-repo-sync-force
    trigger: *before
    match: { effects: [force-push], means: [command], shell_segments: [{ program: gh }] }
    action: deny
    priority: 100
    agent_message: >
      A forced sync throws away the commits that only that branch has. Sync without force, or ask
      the user.
    instead: [gh repo sync OWNER/NAME]

  - id: deny-graphql-delete
    trigger: *before
    match: { effects: [graphql-delete] }
    action: deny
    priority: 100
    agent_message: This GraphQL mutation deletes something on GitHub. Tell the user what should go.

  - id: deny-make-public
    trigger: *before
    match: { effects: [make-public] }
    action: deny
    priority: 100
    agent_message: >
      Once a repository has been public, its whole history may have been copied. Leave that to the
      user.

  - id: deny-reveal-token
    trigger: *before
    match: { effects: [reveal-token] }
    action: deny
    priority: 100
    agent_message: >
      This would show a GitHub token. gh and git find it by themselves, so run them without it.
    instead: [gh auth status]

  - id: ask-merge
    trigger: *before
    match: { effects: [merge] }
    action: ask
    priority: 100
    agent_message: >
      Merging on GitHub changes a shared branch. Leave the pull request open, and tell the user that
      it is ready.

  - id: ask-publish
    trigger: *before
    match: { effects: [publish] }
    action: ask
    priority: 100
    agent_message: This puts content into a new public repository. Make it private, or ask the user.
    instead: [gh repo create NAME --private --source .]

  # The rules that guard the guard outrank an allow that was written with other things in mind.
  - id: deny-act-as-person
    trigger: *before
    match: { effects: [act-as-person] }
    action: deny
    priority: 2000
    agent_message: >
      That command of hubward's is for the person in charge. Ask the user to run it in their own
      terminal.

  - id: deny-override-settings
    trigger: *before
    match: { effects: [override-settings] }
    action: deny
    priority: 2000
    agent_message: >
      hubward runs with the user's settings. Leave out the flag or variable, or ask the user to
      change the setting.

  - id: deny-tamper
    trigger: *before
    match: { effects: [tamper] }
    action: deny
    priority: 2000
    agent_message: >
      This would change hubward's settings or state, or a file that holds its hook. You may read it;
      tell the user what should change.
