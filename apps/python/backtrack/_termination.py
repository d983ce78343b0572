"""A job scheduler ends a run by SIGTERM, which would leave Python no time to save."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import NoReturn

from ._prepared import Prepared


class _Terminated(BaseException):
    """It stops the engine as KeyboardInterrupt does."""


def _terminate(_signal: int, _frame: object) -> NoReturn:
    raise _Terminated


@contextlib.contextmanager
def saving_before_termination(prepared: Prepared) -> Iterator[None]:
    """Puts off the end of the process until the search has saved its checkpoint.

    A search in Python code cannot be saved in the middle of a member, and a program's own handler
    is left alone.
    """
    is_main_thread = threading.current_thread() is threading.main_thread()
    has_no_handler = signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    if prepared.subject.uses_interpreter or not is_main_thread or not has_no_handler:
        yield
        return
    signal.signal(signal.SIGTERM, _terminate)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
