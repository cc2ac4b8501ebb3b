// Every host. `HOST(x)` is defined in x.cpp.
HOST(claude)
HOST(codex)
HOST(gemini)
HOST(copilot)
HOST(cursor)
HOST(agent_zero)
