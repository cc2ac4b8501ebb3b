pack: shell
version: "1"
description: Asks when the text does not show what would run.

x-before: &before [pre_shell_exec, pre_shell_tool]

rules:
  - id: ask-unknown
    trigger: *before
    match: { effects: [unknown] }
    action: ask
    priority: 100
    user_message: Approve it only if you know what it runs. Writing it literally avoids this prompt.
    agent_message: >
      Write the program, its subcommand and its options literally. If another command produces them,
      run that one first and use what it prints.

  - id: ask-lose-work
    trigger: *before
    match: { effects: [lose-work] }
    action: ask
    priority: 100
    agent_message: This may discard work permanently, since hubward cannot save it for an undo.

  - id: ask-unchecked-push
    trigger: *before
    match: { effects: [unreadable], means: [refspec] }
    action: ask
    priority: 100
    user_message: It might send a secret, change a workflow or drop a commit.
    agent_message: >
      Make the commits first and push them by name in a command of its own, or push fewer at a
      time.

  - id: ask-unreadable
    trigger: *before
    match: { effects: [unreadable], except_means: [refspec] }
    action: ask
    priority: 100
    user_message: hubward cannot check what it does. Simpler, valid commands avoid this prompt.
    agent_message: Correct the syntax, or split the work into smaller commands.
