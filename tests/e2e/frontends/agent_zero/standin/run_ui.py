"""A stand-in of Agent Zero, under the name by which hubward knows the real one.

Each line of stdin is a JSON list: a function below, and its arguments. Each gets a line of JSON.
"""
import asyncio
import inspect
import json
import shutil
import sys
import threading
import zipfile

from agent import Agent, AgentContext, Model
from helpers import extension
from helpers.errors import RepairableException
from helpers.print_style import PrintStyle
from helpers.task_scheduler import ScheduledTask, TaskSchedule, TaskScheduler, TaskState

PLUGIN = extension.PLUGIN
contexts = {}


def agent_of(context):
    return contexts.setdefault(context, AgentContext(context)).agent0


def hook(name, default=None, **offered):
    function = getattr(extension.import_file(PLUGIN / "hooks.py"), name)
    taken = inspect.signature(function).parameters
    offered["default"] = default
    return function(**{key: value for key, value in offered.items() if key in taken})


def unpack(archive):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(PLUGIN.parent)


def install():
    hook("install")


def boot():
    extension.call_extensions_sync("startup_migration", None)


async def tick():
    await extension.call_extensions_async("job_loop", None)


def uninstall():
    hook("uninstall")
    shutil.rmtree(PLUGIN)


def get_config():
    saved = PLUGIN / "config.json"
    found = json.loads(saved.read_text()) if saved.exists() else {}
    return hook("get_plugin_config", found, agent=None, project_name="", agent_profile="")


async def save(settings):
    """Inside an event loop, as a handler of Agent Zero's API is."""
    kept = hook("save_plugin_config", settings, settings=settings, project_name="")
    if kept is not None:
        (PLUGIN / "config.json").write_text(json.dumps(kept))


def settle():
    for thread in threading.enumerate():
        if thread.name.startswith("github plugin"):
            thread.join()


async def begin(context, text):
    """As the scheduler starts a run: with no end point to follow."""
    agent_of(context).hist_add_user_message(text)
    await restart_monologue(context)


async def restart_monologue(context):
    agent = agent_of(context)
    await extension.call_extensions_async("monologue_start", agent, loop_data=agent.loop_data)


async def tool(context, name, args, as_subordinate=False):
    agent = agent_of(context)
    if as_subordinate:
        agent = Agent(agent.context)
        agent.hist_add_user_message("Help with this.")
    try:
        return {"output": await agent.process_tool(name, args)}
    except RepairableException as refusal:
        return {"refused": str(refusal)}


def history(context):
    kept = agent_of(context).history
    return [each.content for topic in (*kept.bulks, *kept.topics, kept.current) for each in topic]


def chat_model(context):
    return agent_of(context).get_chat_model().name


def set_answer(answer):
    Model.answer = answer


def set_scheduler(fault):
    TaskScheduler.fault = fault


async def add_task(name):
    task = ScheduledTask.create(name, "", "Earlier.", TaskSchedule("0", "0", "*", "*", "*"))
    await TaskScheduler.get().add_task(task)
    return task.uuid


async def set_task_state(uuid, state):
    await TaskScheduler.get().update_task(uuid, state=TaskState(state))


def seen():
    return {
        "log": PrintStyle.lines,
        "notifications": AgentContext.get_notification_manager().notifications,
        "modelCalls": Model.calls,
        "tasks": [
            {**vars(task), "schedule": task.schedule.to_crontab()} for task in TaskScheduler.tasks
        ],
    }


if __name__ == "__main__":
    for line in sys.stdin:
        function, *arguments = json.loads(line)
        try:
            result = globals()[function](*arguments)
            reply = {"result": asyncio.run(result) if inspect.iscoroutine(result) else result}
        except Exception as error:
            reply = {"raised": repr(error)}
        print(json.dumps(reply), flush=True)
