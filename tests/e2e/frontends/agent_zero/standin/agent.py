"""The parts of Agent Zero's agent.py that the plugin meets. The model's choices are the test's."""
import asyncio
import os
import subprocess
import uuid
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from helpers import extension, settings
from helpers.notification import NotificationManager


@dataclass
class Message:
    content: str
    id: str = field(default_factory=lambda: str(uuid.uuid4()))


@dataclass
class History:
    bulks: list[list[Message]] = field(default_factory=list)
    topics: list[list[Message]] = field(default_factory=list)
    current: list[Message] = field(default_factory=list)


class Model:
    calls: list[dict[str, str]] = []
    # None stands for a provider that is down.
    answer: str | None = "A summary."

    def __init__(self, name: str) -> None:
        self.name = name

    async def unified_call(
        self, system_message: str = "", user_message: str = ""
    ) -> tuple[str, str]:
        Model.calls.append({"model": self.name, "system": system_message, "user": user_message})
        if Model.answer is None:
            raise ConnectionError("the model is down")
        return Model.answer, ""


class AgentContext:
    _notifications = NotificationManager()

    def __init__(self, id: str) -> None:
        self.id = id
        self.agent0 = Agent(self)

    @classmethod
    def get_notification_manager(cls) -> NotificationManager:
        return cls._notifications


class Agent:
    def __init__(self, context: AgentContext) -> None:
        self.context = context
        self.history = History()
        self.last_user_message: Message | None = None
        self.data: dict[str, Any] = {}
        self.loop_data = SimpleNamespace(current_tool=None)

    def get_data(self, field: str) -> Any:
        return self.data.get(field)

    def set_data(self, field: str, value: Any) -> None:
        self.data[field] = value

    def hist_add_user_message(self, text: str) -> None:
        if self.history.current:
            self.history.topics.append(self.history.current)
        # As Agent Zero does once a history is long.
        if len(self.history.topics) > 1:
            self.history.bulks.append(self.history.topics.pop(0))
        self.last_user_message = Message(text)
        self.history.current = [self.last_user_message]

    def hist_add_warning(self, message: str) -> None:
        self.history.current.append(Message(message))

    def get_utility_model(self) -> Model:
        return Model("utility")

    def get_chat_model(self) -> Model:
        data = {"result": Model("chat")}
        extension.call_extensions_sync("_functions/agent/Agent/get_chat_model/end", self, data=data)
        return data["result"]

    async def process_tool(self, raw_name: str, args: dict[str, Any]) -> str:
        name, _, method = raw_name.partition(":")
        self.loop_data.current_tool = SimpleNamespace(method=method or None, args=args)
        call = extension.call_extensions_async
        await call("tool_execute_before", self, tool_args=args, tool_name=name)
        command = args.get("keyboard") or args.get("runtime") == "terminal" and args["code"]
        output = await asyncio.to_thread(self._type, command) if command else ""
        await call("tool_execute_after", self, response=output, tool_name=name)
        self.history.current.append(Message(output))
        return output

    def _type(self, command: str) -> str:
        """One lasting shell, kept where the plugin _code_execution keeps its own."""
        if "_cet_state" not in self.data:
            process = subprocess.Popen(
                "/bin/bash", shell=True, text=True, cwd=settings.get_settings()["workdir_path"],
                env=os.environ.copy(),
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            )
            shell = SimpleNamespace(session=SimpleNamespace(session=SimpleNamespace(_proc=process)))
            self.data["_cet_state"] = SimpleNamespace(shells={0: shell})
        process = self.data["_cet_state"].shells[0].session.session._proc
        print("{", command, "} </dev/null; printf '\\0\\n'", sep="\n", file=process.stdin)
        process.stdin.flush()
        output = ""
        for line in process.stdout:
            output += line
            if line.endswith("\0\n"):
                break
        return output.removesuffix("\0\n")
