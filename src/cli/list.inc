// Every command, in the order of the help text. COMMAND(name) refers to `cli::name::command()`.
COMMAND(stdio)
COMMAND(list_tools)
COMMAND(list_scopes)
COMMAND(call)
COMMAND(check)
COMMAND(evaluate)
COMMAND(validate)
COMMAND(reference)
