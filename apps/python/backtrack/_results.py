"""What the calls give back."""

import numbers
from typing import Any, NamedTuple

# In the order of the engine's enumeration.
STATUSES = ("exhausted", "solution_limit", "node_limit", "time_limit", "canceled", "memory_limit")


def _gap_between(cost: Any, bound: Any) -> float | None:
    if not isinstance(cost, numbers.Real) or not isinstance(bound, numbers.Real):
        return None
    if cost == bound:
        return 0.0
    if not cost:
        return None
    share: Any = (cost - bound) / cost
    return abs(float(share))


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
    """The value of a call, why the search ended, the cost of an optimum, and the counters.

    No solution is better than `bound`. At a limit it needs the method `bound()`, and at the end it
    is the cost.
    """

    value: Any
    status: str
    cost: Any
    statistics: Statistics
    bound: Any = None

    @property
    def gap(self) -> float | None:
        """How far the cost may be from the optimum, as a share of the cost."""
        return _gap_between(self.cost, self.bound)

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
        standing = standing_of(self.result)
        where = f"{nodes:,} nodes ({standing})" if standing else f"{nodes:,} nodes"
        return f"the {limit} ended the search after {where}; .partial has what it found"


class StoppedAtRoot(Stopped):
    """The time limit came while a model was propagated for the first time."""

    def __init__(self) -> None:
        super().__init__(Result(None, "time_limit", None, Statistics()))


class Progress(NamedTuple):
    """How far a search has come. Times are in seconds. `fraction` is 0 if `remaining` is None.

    In a search for an optimum, `cost`, `bound` and `gap` are those that its `Result` would have.
    """

    solutions: int
    nodes: int
    elapsed: float
    fraction: float
    remaining: float | None
    cost: Any = None
    bound: Any = None

    @property
    def gap(self) -> float | None:
        return _gap_between(self.cost, self.bound)


def standing_of(search: Result | Progress) -> str:
    """The best cost, the bound and the gap in words, as far as they are known."""
    parts = []
    if search.cost is not None:
        parts.append(f"best {search.cost}")
    if search.bound is not None:
        parts.append(f"bound {search.bound}")
    if search.gap is not None:
        parts.append("gap under 0.01%" if 0 < search.gap < 0.0001 else f"gap {search.gap:.2%}")
    return ", ".join(parts)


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


def result_of(outcome: dict[str, Any], value: Any) -> Result:
    *counters, profile = outcome["statistics"]
    statistics = Statistics._make([*counters, tuple(profile)])
    return Result(value, STATUSES[outcome["status"]], None, statistics)


def value_of(result: Result) -> Any:
    if result.is_partial:
        raise Stopped(result)
    return result.value
