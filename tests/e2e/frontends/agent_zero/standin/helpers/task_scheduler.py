import re
import threading
import uuid
from dataclasses import astuple, dataclass
from enum import Enum
from typing import Any


class TaskState(str, Enum):
    IDLE = "idle"
    DISABLED = "disabled"
    ERROR = "error"


@dataclass
class TaskSchedule:
    minute: str
    hour: str
    day: str
    month: str
    weekday: str

    def to_crontab(self) -> str:
        return " ".join(astuple(self))


@dataclass
class ScheduledTask:
    name: str
    system_prompt: str
    prompt: str
    schedule: TaskSchedule
    uuid: str
    context_id: str | None
    state: TaskState = TaskState.IDLE

    @classmethod
    def create(
        cls, name: str, system_prompt: str, prompt: str, schedule: TaskSchedule
    ) -> "ScheduledTask":
        id = str(uuid.uuid4())
        return cls(name, system_prompt, prompt, schedule, id, id)

    def check_schedule(self) -> bool:
        for text, largest in zip(astuple(self.schedule), (59, 23, 31, 12, 7)):
            if any(int(number) > largest for number in re.findall(r"\d+", text)):
                raise ValueError(f"{text} is out of range")
        return False


class TaskScheduler:
    tasks: list[ScheduledTask] = []
    fault = ""

    @classmethod
    def get(cls) -> "TaskScheduler":
        if cls.fault == "broken":
            raise RuntimeError("the scheduler is broken")
        if cls.fault == "stuck":
            threading.Event().wait()
        return cls()

    async def reload(self) -> None:
        """These tasks are never on disk."""

    def get_tasks(self) -> list[ScheduledTask]:
        return self.tasks

    async def add_task(self, task: ScheduledTask) -> None:
        self.tasks.append(task)

    async def remove_task_by_uuid(self, task_uuid: str) -> None:
        self.tasks[:] = [task for task in self.tasks if task.uuid != task_uuid]

    async def update_task(self, task_uuid: str, **update_params: Any) -> None:
        [task] = [task for task in self.tasks if task.uuid == task_uuid]
        vars(task).update(update_params)
