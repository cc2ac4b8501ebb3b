"""Asks hubward-hook about a tool's call. docs/hooks.md has the format."""
import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Mapping

from . import config, programs, wiring
from .host import best_effort, log, notify

if TYPE_CHECKING:
    from agent import Agent

# These act on the machine of a connected command-line client.
REMOTE_TOOLS = ("code_execution_remote", "input_remote", "text_editor_remote")
JUDGED_TOOLS = ("code_execution_tool", "input", "text_editor", *REMOTE_TOOLS)

_BLOCKED = 2
_TOLD_OF_ABSENCE = "_github_told_of_no_guard"


def _directory(agent: "Agent", tool: str, arguments: Mapping[str, Any]) -> str:
    """Where the call's shell is now, since a `cd` lasts. Failing that, where a new one starts."""
    # No checkout here may be taken for the one on the other machine.
    if tool in REMOTE_TOOLS:
        return "/"
    if tool == "text_editor":
        return os.getcwd()
    # Agent Zero has no public way to its shells.
    with suppress(Exception):
        if tool == "input" or not arguments.get("reset"):
            shell = agent.get_data("_cet_state").shells[int(arguments.get("session", 0))]
            return os.readlink(f"/proc/{_shell_in(shell.session.session._proc.pid)}/cwd")
    with suppress(Exception):
        from helpers import projects, settings

        if project := projects.get_context_project_name(agent.context):
            return str(projects.get_project_folder(project))
        return str(settings.get_settings()["workdir_path"])
    return os.getcwd()


def _shell_in(pid: int) -> str:
    """Agent Zero starts its shell by `sh -c`, which stays as the parent on some systems."""
    process = Path(f"/proc/{pid}")
    if b"-c" not in (process / "cmdline").read_bytes().split(b"\0"):
        return str(pid)
    return (process / f"task/{pid}/children").read_text().split()[0]


def _ask(agent: "Agent", event: str, tool: str, arguments: Mapping[str, Any]) -> dict[str, str]:
    # Agent Zero has cut the method off the tool's name by now.
    method = getattr(agent.loop_data.current_tool, "method", None)
    question = {
        "event": event,
        "tool_name": f"{tool}:{method}" if method else tool,
        "tool_args": arguments,
        "cwd": _directory(agent, tool, arguments),
        "context_id": agent.context.id,
    }
    finished = programs.run(
        [programs.find("hubward-hook"), "--host", "agent-zero"],
        # The whole environment, since that is what the command will run in.
        {**os.environ, **programs.settings(config.load_or_defaults())},
        stdin=json.dumps(question),
    )
    if finished.returncode == _BLOCKED:
        return {"decision": "deny", "reason": finished.stderr.strip()}
    return dict(json.loads(programs.output_of(finished) or "{}"))


def _pass_on(agent: "Agent", answer: Mapping[str, str]) -> None:
    with best_effort("pass on the guard's remarks"):
        if "context" in answer:
            agent.hist_add_warning(answer["context"])
        if "notice" in answer:
            notify("hubward", answer["notice"], is_warning=True)


def _without_a_hook(agent: "Agent", error: Exception) -> dict[str, str]:
    """The shell is open only if the plugin gives it no way to GitHub."""
    if wiring.is_connected():
        return {
            "decision": "deny",
            "reason": f"hubward's guard did not answer, so nothing was run: {error}. Ask the user "
            "to fix that, and then to save the GitHub plugin's settings.",
        }
    if agent.get_data(_TOLD_OF_ABSENCE):
        return {}
    agent.set_data(_TOLD_OF_ABSENCE, True)
    notice = f"GitHub is unavailable and the shell is not guarded, since {error}."
    log(notice)
    return {"notice": notice}


async def refusal(agent: "Agent", tool: str, arguments: Mapping[str, Any]) -> str | None:
    """Why the call must not run, if it must not."""
    if tool not in JUDGED_TOOLS:
        return None
    try:
        answer = await asyncio.to_thread(_ask, agent, "tool_execute_before", tool, arguments)
    except Exception as error:
        answer = _without_a_hook(agent, error)
    _pass_on(agent, answer)
    if answer.get("decision") != "deny":
        return None
    return answer.get("reason") or "hubward's guard refuses this."


async def after(agent: "Agent", tool: str) -> None:
    """Lets the hook give the nudges that follow a command."""
    if tool in JUDGED_TOOLS and wiring.is_connected():
        arguments = agent.loop_data.current_tool.args
        _pass_on(agent, await asyncio.to_thread(_ask, agent, "tool_execute_after", tool, arguments))
