"""The keywords of the calls, and how they become the engine's settings."""

import os
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypedDict

from ._arguments import choice, flag, integer, pair, real, shown
from ._results import Progress

ORDERS = (
    "depth-first",
    "restarts",
    "alternating",
    "discrepancy",
    "best-first",
    "breadth-first",
    "beam",
)
SHUFFLING_ORDERS = ("restarts", "alternating")
BACKTRACKING_RULES = ("chronological", "backjump", "conflict")

MOST_THREADS = 4096
MOST_SHARDS = 100_000
LONGEST_SECONDS = 1e9


class Options(TypedDict, total=False):
    """The keywords of the calls. None stands for the default.

    time_limit, node_limit: end the search early, with `Stopped`. Times are in seconds.
    solution_limit: a count, a listing or a list of ties ends after so many, without `Stopped`.
    threads: by default every core, for a model or for `queens`. Python code runs on one thread.
    order: "depth-first", "restarts", "alternating", "discrepancy", "best-first", "breadth-first"
        or "beam".
    backtracking: "chronological", "backjump" or "conflict".
    better_than: `best` seeks only solutions that beat this cost.
    seed: decides the random choices, as of `sample`, `estimate` and restarts.
    probes: the number of random paths that `estimate` follows.
    progress: True, False, or a function that takes a `Progress`. By default, a search that
        takes over a second shows a bar in a terminal or a notebook.
    checkpoint, checkpoint_every: a file to resume from and save to, every 60 s by default.
    shard: (i, n) makes `count` count share i of n, from 1.
    memo, memory_limit: whether to remember states, and in how many bytes.
    counts_checks: fills `Statistics.checks`; it needs `checks_of`, or a model with `inference`.
    inference, variable_order, value_order: any of these searches a model as a textbook does.
    searches_freely: lets the search depart from a model's `branch_on` and `restart`.
    """

    time_limit: float | None
    node_limit: int | None
    solution_limit: int | None
    threads: int | None
    order: str | None
    backtracking: str | None
    better_than: Any
    seed: int | None
    probes: int | None
    progress: bool | Callable[[Progress], object] | None
    checkpoint: str | os.PathLike[str] | None
    checkpoint_every: float | None
    shard: tuple[int, int] | None
    memo: bool | None
    memory_limit: int | None
    counts_checks: bool | None
    inference: str | None
    variable_order: str | None
    value_order: str | None
    searches_freely: bool | None


TEXTBOOK = frozenset({"inference", "variable_order", "value_order"})
FOR_MODELS = TEXTBOOK | {"searches_freely"}
FOR_CHECKING = FOR_MODELS | {"time_limit", "node_limit", "seed"}
FOR_ESTIMATING = FOR_MODELS | {"time_limit", "seed", "probes", "threads", "memo"}
FOR_WATCHING = FOR_CHECKING | {"order", "backtracking", "memo", "memory_limit"}
FOR_RUNNING = FOR_WATCHING | {"threads", "progress", "counts_checks"}
FOR_RESUMING = FOR_RUNNING | {"checkpoint", "checkpoint_every"}


def seconds(name: str, value: object) -> float:
    number = real(name, value)
    if number < 0:
        raise ValueError(f"{name} cannot be negative")
    return min(number, LONGEST_SECONDS)


def _shard(name: str, value: object) -> tuple[int, int]:
    index, shares = pair(name, value)
    shares = integer("the number of shards", shares, 1, MOST_SHARDS)
    return integer("the shard", index, 1, shares), shares


def _progress(name: str, value: object) -> object:
    if not isinstance(value, bool) and not callable(value):
        raise TypeError(f"{name} must be True, False or a function, not {shown(value)}")
    return value


def _path(name: str, value: Any) -> bytes:
    path = os.fsencode(value)
    if not path or b"\0" in path:
        raise ValueError(f"{name} must name a file, not {shown(value)}")
    return os.path.abspath(path)


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "time_limit": seconds,
    "node_limit": integer,
    "solution_limit": lambda name, value: integer(name, value, 1),
    "threads": lambda name, value: integer(name, value, 1, MOST_THREADS),
    "order": lambda name, value: choice(name, value, ORDERS),
    "backtracking": lambda name, value: choice(name, value, BACKTRACKING_RULES),
    "seed": integer,
    "probes": lambda name, value: integer(name, value, 2),
    "progress": _progress,
    "checkpoint": _path,
    "checkpoint_every": seconds,
    "shard": _shard,
    "memo": flag,
    "memory_limit": integer,
    "counts_checks": flag,
    "searches_freely": flag,
}


def settings_of(call: str, options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Checks the keywords of a call, and leaves out those that are None."""
    settings = {}
    for name, value in options.items():
        if name not in known:
            raise TypeError(f"{call}() takes no {name}=; it takes {', '.join(sorted(known))}")
        if value is not None:
            settings[name] = _READERS[name](name, value) if name in _READERS else value
    if "checkpoint_every" in settings and "checkpoint" not in settings:
        raise TypeError("checkpoint_every= needs checkpoint=")
    return settings


def words_of(number: int) -> list[int]:
    """A count of any size as the engine takes it, in 64-bit words from the least."""
    return [number >> shift & (2**64 - 1) for shift in range(0, number.bit_length() + 1, 64)]


def number_of(words: list[int]) -> int:
    return int.from_bytes(b"".join(word.to_bytes(8, "little") for word in words), "little")
