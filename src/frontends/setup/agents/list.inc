// Every host that setup serves. `HOST(x)` is defined in x.cpp.
HOST(claude)
HOST(codex)
HOST(gemini)
HOST(copilot)
HOST(cursor)
