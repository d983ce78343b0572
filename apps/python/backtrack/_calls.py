"""The calls that search."""

import contextlib
import os
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Unpack

from . import _engine
from ._arguments import integer, shown
from ._checkpoints import Fingerprint, comparable_shards
from ._options import (
    FOR_ESTIMATING,
    FOR_RESUMING,
    FOR_RUNNING,
    ORDERS,
    SHUFFLING_ORDERS,
    Options,
    number_of,
    settings_of,
    words_of,
)
from ._prepared import Prepared, PreparedObject, prepare, python_wording, refuse_idle_seed
from ._progress import reporting
from ._results import Estimate, Result, StoppedAtRoot, result_of, value_of
from ._termination import saving_before_termination

# The engine's goals.
COUNT, LIST, BEST, SHORTEST, NTH, SAMPLE = range(6)

_MOST_SAMPLES = 10_000_000

# A listing on threads hands over what it has found after this time, or after this share of the time
# that it has searched so far.
_SHORTEST_BATCH_SECONDS = 0.02
_SHARE_OF_BATCH = 0.25


class Question(NamedTuple):
    """What a call asks of the engine, and the keywords that only it takes."""

    name: str
    goal: int
    own_options: frozenset[str] = frozenset()
    lists_ties: bool = False

    def settle(self, settings: dict[str, Any], arguments: tuple[Any, ...]) -> None:
        takes_k = self.goal in (NTH, SAMPLE)
        if len(arguments) != (1 if takes_k else 0):
            raise TypeError(f"{self.name}() takes {'a' if takes_k else 'no'} number k")
        if self.goal == NTH:
            settings["k"] = words_of(integer("k, which counts from 1,", arguments[0], 1, None))
        if self.goal == SAMPLE:
            settings["k"] = words_of(integer("k", arguments[0], 1, _MOST_SAMPLES))
        if self.name == "first":
            settings["solution_limit"] = 1
        if self.lists_ties:
            settings["ties"] = True

    def nothing_found(self) -> Any:
        if self.goal == COUNT:
            return 0
        return [] if self.goal == SAMPLE or self.lists_ties else None

    def require_fit(self, prepared: Prepared, settings: dict[str, Any]) -> None:
        if self.goal != SAMPLE:
            refuse_idle_seed(prepared, settings)
        if self.goal == BEST and not prepared.has_cost:
            fix = "a method cost(self), or a model with minimize() or maximize()"
            raise TypeError(f"{self.name}() needs {fix}")
        if prepared.only_counts and (self.lists_ties or self.goal not in (COUNT, BEST)):
            raise TypeError("a problem with multiplicity() can be counted, but not listed")


def count(problem: object, **options: Unpack[Options]) -> int:
    """The number of solutions, exact at any size. With `shard=`, that share of it."""
    total: int = value_of(run(count, problem, **options))
    return total


def first(problem: object, **options: Unpack[Options]) -> Any:
    """The first solution, or None if there is none."""
    return value_of(run(first, problem, **options))


def best(problem: object, **options: Unpack[Options]) -> Any:
    """The first solution of least cost, or None. `run(best, problem).cost` is its cost."""
    return value_of(run(best, problem, **options))


def shortest(problem: object, **options: Unpack[Options]) -> Any:
    """The first solution with the fewest moves, or None."""
    return value_of(run(shortest, problem, **options))


def all_best(problem: object, **options: Unpack[Options]) -> list[Any]:
    """A list of every solution of least cost, in depth-first order."""
    ties: list[Any] = value_of(run(all_best, problem, **options))
    return ties


def all_shortest(problem: object, **options: Unpack[Options]) -> list[Any]:
    """A list of every solution with the fewest moves, in depth-first order."""
    ties: list[Any] = value_of(run(all_shortest, problem, **options))
    return ties


def nth(problem: object, k: int, **options: Unpack[Options]) -> Any:
    """Solution number k, counting from 1, or None if there are fewer."""
    return value_of(run(nth, problem, k, **options))


def sample(problem: object, k: int, **options: Unpack[Options]) -> list[Any]:
    """A list of k uniform draws, which may repeat. It is empty if there is no solution."""
    draws: list[Any] = value_of(run(sample, problem, k, **options))
    return draws


def solutions(problem: object, **options: Unpack[Options]) -> Iterator[Any]:
    """The solutions in order, searched for as you read them. A limit raises `Stopped`."""
    listing = _listing(problem, options)

    def read() -> Iterator[Any]:
        value_of((yield from listing))

    return read()


def estimate(problem: object, **options: Unpack[Options]) -> Estimate:
    """Predicts the nodes, the solutions and the time of a count, from random probes."""
    settings = settings_of("estimate", options, FOR_ESTIMATING)
    return Estimate(*_engine.estimate(prepare(problem, settings).subject, settings))


def merge(checkpoints: Iterable[str | os.PathLike[str]]) -> int:
    """The total of a count, from the checkpoints of its shards. All must be there and finished."""
    if isinstance(checkpoints, str | os.PathLike):
        raise TypeError("merge() takes a list of files")
    paths = [os.fsencode(os.path.abspath(path)) for path in checkpoints]
    if not paths:
        raise ValueError("merge() needs at least one file")
    with comparable_shards(paths) as shards:
        return int(_engine.merge(shards))


_QUESTIONS: dict[object, Question] = {
    count: Question("count", COUNT, frozenset({"solution_limit", "shard"})),
    first: Question("first", LIST),
    solutions: Question("solutions", LIST, frozenset({"solution_limit"})),
    best: Question("best", BEST, frozenset({"better_than"})),
    shortest: Question("shortest", SHORTEST),
    all_best: Question("all_best", BEST, frozenset({"better_than", "solution_limit"}), True),
    all_shortest: Question("all_shortest", SHORTEST, frozenset({"solution_limit"}), True),
    nth: Question("nth", NTH),
    sample: Question("sample", SAMPLE),
}


def question_of(call: object) -> Question:
    if not callable(call) or call not in _QUESTIONS:
        names = ", ".join(question.name for question in _QUESTIONS.values())
        raise TypeError(f"the call must be one of backtrack's {names}, not {shown(call)}")
    return _QUESTIONS[call]


def run(call: Callable[..., Any], problem: object, *k: int, **options: Unpack[Options]) -> Result:
    """Makes one of the calls, and gives its value together with its status, cost and counters.

        result = backtrack.run(backtrack.best, problem, time_limit=5)
        result.value, result.status, result.cost, result.statistics.nodes

    It does not raise `Stopped`; see `Result.is_partial`. The value of `solutions` is a list.
    """
    question = question_of(call)
    try:
        return _run(question, problem, k, options)
    except StoppedAtRoot as stopped:
        return stopped.result._replace(value=question.nothing_found())


def _run(
    question: Question, problem: object, k: tuple[int, ...], options: Mapping[str, Any]
) -> Result:
    if question is _QUESTIONS[solutions]:
        question.settle({}, k)
        return _gathered(_listing(problem, options))

    if question.lists_ties:
        _refuse_checkpoint(question, options)
    settings = settings_of(question.name, options, FOR_RESUMING | question.own_options)
    question.settle(settings, k)
    prepared = prepare(problem, settings)
    question.require_fit(prepared, settings)

    def shown_cost(raw: Any) -> Any:
        return prepared.cost(raw) if question.goal == BEST and raw is not None else raw

    with (
        _identified(prepared, question, settings),
        reporting(settings, shown_cost) as given,
        python_wording(),
    ):
        outcome = _engine.search(prepared.subject, question.goal, given)
    if outcome.get("trouble"):
        warnings.warn(outcome["trouble"], RuntimeWarning, stacklevel=3)

    found = [prepared.solution(raw) for raw in outcome["solutions"]]
    if question.goal == COUNT:
        return result_of(outcome, number_of(outcome["total"]))
    is_list = question.goal == SAMPLE or question.lists_ties
    result = result_of(outcome, found if is_list else next(iter(found), None))
    return result._replace(cost=shown_cost(outcome["cost"]), bound=shown_cost(outcome["bound"]))


@contextlib.contextmanager
def _identified(prepared: Prepared, question: Question, settings: dict[str, Any]) -> Iterator[None]:
    """Tells the engine, for the time of a search, what its checkpoint must agree on."""
    if "checkpoint" not in settings:
        yield
        return
    with Fingerprint(prepared) as fingerprint:
        strategy = fingerprint.strategy_for(os.fsdecode(settings["checkpoint"]))
        mode = _mode_of(question, settings)
        settings["identity"] = (prepared.name, prepared.identity(), mode, strategy)
        with saving_before_termination(prepared):
            yield


def _refuse_checkpoint(question: Question, options: Mapping[str, Any]) -> None:
    if options.get("checkpoint") is not None:
        raise TypeError(
            f"{question.name}() takes no checkpoint=, since it cannot know which solutions you "
            "have kept; backtrack.main resumes a listing, with --checkpoint and --output"
        )


def _mode_of(question: Question, settings: dict[str, Any]) -> str:
    """All that a checkpoint must agree on besides its problem. A plain count is just "count"."""
    parts = [question.name]
    order = ORDERS[settings.get("order", 0)]
    if order != "depth-first":
        parts.append(order)
    if order in SHUFFLING_ORDERS or question.goal == SAMPLE:
        parts.append(f"seed {settings.get('seed', 0)}")
    for name in ("k", "solution_limit", "better_than"):
        if name in settings:
            parts.append(f"{name} {settings[name]!a}")
    return ", ".join(parts)


_Listing = Generator[Any, None, Result]


def _gathered(listing: _Listing) -> Result:
    found = []
    while True:
        try:
            found.append(next(listing))
        except StopIteration as end:
            result: Result = end.value
            return result._replace(value=found)


def _listing(problem: object, options: Mapping[str, Any]) -> _Listing:
    """Copies the problem and checks the options at once, and searches later."""
    question = _QUESTIONS[solutions]
    _refuse_checkpoint(question, options)
    settings = settings_of(question.name, options, FOR_RUNNING | question.own_options)
    try:
        prepared = prepare(problem, settings)
    except StoppedAtRoot as stopped:
        return _no_listing(stopped.result)
    question.require_fit(prepared, settings)
    needs_runner = ("order", "backtracking", "progress", "counts_checks")
    if isinstance(prepared, PreparedObject) and not any(map(settings.get, needs_runner)):
        return _one_by_one(prepared, settings)
    return _in_batches(prepared, settings)


def _no_listing(result: Result) -> _Listing:
    yield from ()
    return result._replace(value=0)


def _one_by_one(prepared: Prepared, settings: dict[str, Any]) -> _Listing:
    settings.pop("progress", None)
    reader = _engine.Reader(prepared.subject, settings)
    listed = 0
    try:
        while found := reader.next():
            listed += 1
            yield found[0]
        return result_of(reader.outcome(), listed)
    finally:
        reader.close()


def _in_batches(prepared: Prepared, settings: dict[str, Any]) -> _Listing:
    """Each batch resumes where the last one paused, so no thread runs while the caller reads."""
    settings.setdefault("progress", False)  # a bar would mix with what the caller prints
    limits = dict(settings)
    searched = 0.0
    listed = 0
    while True:
        settings["pause_after"] = max(_SHORTEST_BATCH_SECONDS, _SHARE_OF_BATCH * searched)
        start = time.monotonic()
        with reporting(settings) as given, python_wording():
            outcome = _engine.search(prepared.subject, LIST, given)
        searched += time.monotonic() - start
        listed += len(outcome["solutions"])
        yield from map(prepared.solution, outcome["solutions"])

        result = result_of(outcome, listed)
        if result.status != "canceled":
            return result
        settings["resume"] = outcome["rest"]
        if "time_limit" in limits:
            settings["time_limit"] = max(0, limits["time_limit"] - searched)
        if "node_limit" in limits:
            settings["node_limit"] = max(0, limits["node_limit"] - result.statistics.nodes)
