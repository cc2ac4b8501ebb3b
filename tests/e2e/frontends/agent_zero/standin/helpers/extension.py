import importlib.util
import inspect
from pathlib import Path
from typing import TYPE_CHECKING, Any, Awaitable, Iterator

if TYPE_CHECKING:
    from agent import Agent

PLUGIN = Path(__file__).parents[1] / "usr/plugins/github"


class Extension:
    def __init__(self, agent: "Agent | None") -> None:
        self.agent = agent

    def execute(self, **kwargs: Any) -> None | Awaitable[None]:
        raise NotImplementedError


def import_file(path: Path) -> Any:
    """Outside any package, so that a relative import fails as it would in Agent Zero."""
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _results(point: str, agent: "Agent | None", kwargs: dict[str, Any]) -> Iterator[Any]:
    for path in sorted((PLUGIN / "extensions/python" / point).glob("*.py")):
        classes = dict(inspect.getmembers(import_file(path), inspect.isclass)).values()
        [found] = [each for each in classes if Extension in each.__bases__]
        yield found(agent=agent).execute(**kwargs)


async def call_extensions_async(point: str, agent: "Agent | None", **kwargs: Any) -> None:
    for result in _results(point, agent, kwargs):
        if inspect.isawaitable(result):
            await result


def call_extensions_sync(point: str, agent: "Agent | None", **kwargs: Any) -> None:
    if any(map(inspect.isawaitable, _results(point, agent, kwargs))):
        raise ValueError(f"{point} cannot wait for an extension")
