"""The progress bar, for a terminal and for a notebook."""

import contextlib
import html
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ._results import Progress, standing_of

# A search that ends sooner shows no bar.
_QUIET_SECONDS = 1.0
_BAR_CELLS = 20


def is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds:.0f} s"


def _words(progress: Progress) -> str:
    found = standing_of(progress) or f"{progress.solutions:,} solutions"
    words = f"{found}, {progress.nodes:,} nodes"
    if progress.remaining is None:
        return f"{words} in {_duration(progress.elapsed)}"
    return f"{progress.fraction:.1%}, about {_duration(progress.remaining)} left; {words}"


class _TerminalBar:
    def __init__(self) -> None:
        self._width = 0

    def show(self, progress: Progress) -> None:
        import shutil  # it is slow to import, and seldom needed

        line = _words(progress)
        if progress.remaining is not None:
            line = f"[{'#' * int(progress.fraction * _BAR_CELLS):.<{_BAR_CELLS}}] {line}"
        line = line[: shutil.get_terminal_size().columns - 1]
        print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def clear(self) -> None:
        if self._width > 0:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)


class _NotebookBar:
    def __init__(self) -> None:
        self._handle: Any = None

    def show(self, progress: Progress) -> None:
        value = "" if progress.remaining is None else f' value="{progress.fraction:.4f}"'
        words = _words(progress)
        markup = f"<progress{value}></progress> {html.escape(words)}"
        content = {"text/html": markup, "text/plain": words}
        if self._handle is None:
            display = sys.modules["IPython.display"].display
            self._handle = display(content, raw=True, display_id=True)
        else:
            self._handle.update(content, raw=True)

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)


def wants_progress(settings: dict[str, Any]) -> bool:
    if "progress" in settings:
        return settings["progress"] is not False
    return is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


@contextlib.contextmanager
def reporting(
    settings: dict[str, Any], shown_cost: Callable[[Any], Any] = lambda cost: cost
) -> Iterator[dict[str, Any]]:
    """Gives settings whose "progress" is what the engine calls, and clears any bar afterward."""

    def read(figures: tuple[Any, ...]) -> Progress:
        raw = Progress(*figures)
        return raw._replace(cost=shown_cost(raw.cost), bound=shown_cost(raw.bound))

    others = {name: value for name, value in settings.items() if name != "progress"}
    wish = settings.get("progress")
    if callable(wish):
        yield {**others, "progress": lambda figures: wish(read(figures))}
        return
    if not wants_progress(settings):
        yield others
        return

    bar = _NotebookBar() if is_in_notebook() else _TerminalBar()

    def report(figures: tuple[Any, ...]) -> None:
        progress = read(figures)
        if wish is True or progress.elapsed >= _QUIET_SECONDS:
            bar.show(progress)

    try:
        yield {**others, "progress": report}
    finally:
        bar.clear()
