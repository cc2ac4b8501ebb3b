"""Boot, save and uninstall. Each job logs its own failure, and is waited for only so long."""
import threading
from typing import Callable

from . import config, programs, task, wiring
from .config import Config
from .host import best_effort, log

PATIENCE_SECONDS = 5

_wiring = threading.Lock()
_download = threading.Lock()
_scheduler = threading.Lock()


def _start(job: str, turn: threading.Lock, work: Callable[[], None]) -> threading.Thread:
    """A thread also lets `work` run an event loop, whether or not the caller is in one."""

    def guarded() -> None:
        with turn, best_effort(job):
            work()

    thread = threading.Thread(target=guarded, name=f"github plugin: {job}", daemon=True)
    thread.start()
    return thread


def _attempt(job: str, turn: threading.Lock, work: Callable[[], None]) -> None:
    with best_effort(job):
        thread = _start(job, turn, work)
        thread.join(PATIENCE_SECONDS)
        if thread.is_alive():
            log(f"going on without waiting to {job}")


def _connect(settings: Config) -> None:
    try:
        programs.require_both()
    except programs.Failure as failure:
        # Nothing may hand out the token while nothing guards the shell.
        wiring.disconnect()
        log(f"GitHub is unavailable, since {failure}. Fix that, then save the plugin's settings.")
        return
    wiring.connect(settings)
    _start("install gh", _download, lambda: wiring.install_gh(settings))


def connect(incoming: Config | None = None) -> None:
    _attempt("connect gh and git", _wiring, lambda: _connect(incoming or config.load_or_defaults()))


def schedule(incoming: Config | None = None) -> None:
    _attempt("schedule the watch", _scheduler, lambda: task.reconcile(incoming or config.load()))


def remove() -> None:
    _attempt("remove the watch's task", _scheduler, task.remove)
    _attempt("disconnect gh and git", _wiring, wiring.disconnect)
