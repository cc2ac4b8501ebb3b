pack: agent-gh
version: "1"
description: Keeps gh from destroying things on GitHub.

x-before: &before [pre_shell_exec, pre_shell_tool]

rules:
  - id: deny-gh-repo-delete
    trigger: *before
    match: { effects: [delete-repository], except_means: [tool] }
    action: deny
    priority: 100
    agent_message: >
      This deletes the repository with its issues and pull requests. Leave that to the user.

  - id: deny-gh-repo-archive
    trigger: *before
    match: { effects: [archive-repository], means: [command] }
    action: deny
    everyday: ask
    priority: 100
    user_message: Archiving freezes the repository for everyone.
    agent_message: Archiving freezes the repository for everyone. Leave that to the user.

  - id: deny-gh-release-delete
    trigger: *before
    match: { effects: [delete-release] }
    action: deny
    everyday: ask
    priority: 100
    user_message: This deletes a release, on which other people may depend.
    agent_message: >
      Other people may depend on the release. Correct it in place, or ask the user to delete it.
    instead: [gh release edit TAG]

  - id: deny-gh-release-delete-asset
    trigger: *before
    match: { effects: [delete-release-asset] }
    action: deny
    everyday: ask
    priority: 100
    user_message: This deletes a release's file, which other people may download.
    agent_message: >
      Other people may download that file. Ask the user to delete it.

  - id: deny-gh-pr-close-delete-branch
    trigger: *before
    match: { effects: [delete-ref], means: [command], shell_segments: [{ program: gh }] }
    action: deny
    everyday: ask-unless-routine
    priority: 100
    user_message: This also deletes the branch, and its unmerged work.
    agent_message: >
      This also deletes the branch, and its unmerged work. Close the pull request and keep the
      branch.
    instead: [gh pr close NUMBER]

  - id: deny-gh-api-delete
    trigger: *before
    match: { effects: [rest-delete] }
    action: deny
    everyday: "off"
    priority: 100
    agent_message: >
      A DELETE request can remove anything that the token can access. Tell the user what to delete.

  - id: deny-gh-secret-remove
    trigger: *before
    match: { effects: [delete-secret] }
    action: deny
    everyday: ask
    priority: 100
    user_message: This deletes a secret, which cannot be read back.
    agent_message: >
      A deleted secret cannot be read back, and workflows may need it. Leave that to the user.

  - id: deny-gh-ssh-key-delete
    trigger: *before
    match: { effects: [delete-ssh-key] }
    action: deny
    everyday: ask
    priority: 100
    user_message: This deletes an SSH key, so a machine loses access to your account.
    agent_message: Without the key, a machine loses access to the account. Leave that to the user.

  - id: deny-gh-gpg-key-delete
    trigger: *before
    match: { effects: [delete-gpg-key] }
    action: deny
    everyday: ask
    priority: 100
    user_message: This deletes a GPG key, on which your signatures depend.
    agent_message: The user's signatures depend on that key. Leave that to the user.

  - id: nudge-mcp-github-cli
    trigger: post_tool_success
    match: { shell_segments: [{ program: gh }] }
    action: nudge
    everyday: "off"
    priority: 10
    additional_context: >
      To read issues and pull requests, prefer hubward's MCP tools, such as issue_read and
      pull_request_read, if you have them: they mark other people's text as untrusted.
