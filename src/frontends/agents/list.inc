// This list names every agent. `AGENT(x)` is defined in x.cpp.
AGENT(claude)
AGENT(codex)
AGENT(gemini)
AGENT(copilot)
AGENT(cursor)
AGENT(agent_zero)
