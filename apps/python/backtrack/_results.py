"""What the calls give back."""

from typing import Any, NamedTuple

# In the order of the engine's enumeration.
STATUSES = ("exhausted", "solution_limit", "node_limit", "time_limit", "canceled", "memory_limit")


class Statistics(NamedTuple):
    """The counters of a search.

    `nodes` are the root and every applied move. `tried` are the candidates, whether applied or
    rejected. `hits` are the nodes that a key has spared, and `states` the keys that were stored.
    `checks` need `counts_checks=True`. `profile` has the nodes at each depth.
    """

    solutions: int = 0
    nodes: int = 0
    tried: int = 0
    dead_ends: int = 0
    hits: int = 0
    states: int = 0
    checks: int = 0
    profile: tuple[int, ...] = ()


class Result(NamedTuple):
    """The value of a call, why the search ended, the cost of an optimum, and the counters."""

    value: Any
    status: str
    cost: Any
    statistics: Statistics

    @property
    def is_partial(self) -> bool:
        """Whether a limit ended the search before it had done what was asked."""
        return self.status not in ("exhausted", "solution_limit")


class Stopped(Exception):
    """A limit ended the search. `partial` is the value so far, and `result` tells the rest."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result
        self.partial = result.value

    def __str__(self) -> str:
        limit = self.result.status.replace("_", " ")
        nodes = self.result.statistics.nodes
        return f"the {limit} ended the search after {nodes:,} nodes; .partial has what it found"


class Progress(NamedTuple):
    """How far a search has come. Times are in seconds. `fraction` is 0 if `remaining` is None."""

    solutions: int
    nodes: int
    elapsed: float
    fraction: float
    remaining: float | None


class Estimate(NamedTuple):
    """The size of the whole tree, and the time to count it. Each error is one standard error."""

    nodes: float
    nodes_error: float
    solutions: float
    solutions_error: float
    seconds: float
    seconds_error: float
    probes: int
    may_be_far_too_high: bool


def result_of(outcome: dict[str, Any], value: Any, cost: Any = None) -> Result:
    *counters, profile = outcome["statistics"]
    statistics = Statistics._make([*counters, tuple(profile)])
    return Result(value, STATUSES[outcome["status"]], cost, statistics)


def value_of(result: Result) -> Any:
    if result.is_partial:
        raise Stopped(result)
    return result.value
