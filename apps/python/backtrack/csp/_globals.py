"""The global constraints. Wherever they take variables, they also take expressions and numbers."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn

from .._adapter import Adapter
from .._arguments import choice, flag, integer, shown
from .._prepared import identity_of_function
from ._expressions import MOST_VALUE, Term, Variable, summands_of, term, terms

_STRENGTHS = ("value", "bounds", "matching")
_MOST_STATES = 1_000_000


class Constraint:
    """A global constraint, for `Model.require`. It cannot be part of an expression."""

    def __init__(self, *parts: Any) -> None:
        self._parts = parts

    def __bool__(self, *_: object) -> NoReturn:
        raise TypeError("a global constraint takes no logic; give each a require() of its own")

    __and__ = __rand__ = __or__ = __ror__ = __invert__ = __bool__

    def __repr__(self) -> str:
        return f"<{self._parts[0]} constraint>"


def value(number: object) -> int:
    return integer("a value", number, -MOST_VALUE, MOST_VALUE)


def _values(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(map(value, numbers))


def _operands(items: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(value(item) if isinstance(item, int) else item for item in terms(items))


def runs_of(values: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """The values as runs of consecutive ones, each a pair of its ends."""
    if isinstance(values, range) and values.step == 1:
        return ((value(values[0]), value(values[-1])),) if values else ()
    runs: list[tuple[int, int]] = []
    for number in sorted(set(_values(values))):
        if runs and runs[-1][1] == number - 1:
            runs[-1] = (runs[-1][0], number)
        else:
            runs.append((number, number))
    return tuple(runs)


def all_different(
    xs: Iterable[Term], offsets: Iterable[int] | None = None, *, strength: str = "value"
) -> Constraint:
    """The values differ, each plus its offset. `x + 3` is the same as x with the offset 3.

    The strength "value" infers what `!=` between each pair would. "bounds" adds Hall intervals,
    and "matching" removes every value that is in no solution.
    """
    items = terms(xs)
    shifts = [0] * len(items) if offsets is None else list(_values(offsets))
    if len(shifts) != len(items):
        raise ValueError("all_different() needs one offset for each variable")

    # A variable plus a number needs no variable of its own, unless that one occurs again.
    parts: list[Term] = []
    taken = set()
    for place, item in enumerate(items):
        constant, summands = summands_of(item)
        weight, x = summands[0] if len(summands) == 1 else (0, None)
        if weight != 1 or not isinstance(x, Variable):
            parts.append(item)
            continue
        if id(x) in taken:
            parts.append(x + 1)
            constant -= 1
        else:
            parts.append(x)
        taken.add(id(x))
        shifts[place] += constant
    level = choice("strength", strength, _STRENGTHS)
    return Constraint("all_different", tuple(parts), _values(shifts), level)


def table(xs: Iterable[Term], tuples: Iterable[Iterable[int]]) -> Constraint:
    """The values are one of the tuples."""
    return Constraint("table", terms(xs), tuple(map(_values, tuples)))


def regular(
    xs: Iterable[Term],
    start: int,
    transitions: Iterable[tuple[int, int, int]],
    accepting: Iterable[int],
) -> Constraint:
    """The automaton, whose transitions are (state, value, next state), accepts the values."""
    arcs = tuple(map(_values, transitions))
    ends = _values(accepting)
    if any(len(arc) != 3 for arc in arcs):
        raise ValueError("a transition is (state, value, next state)")
    for state in (start, *ends, *(arc[0] for arc in arcs), *(arc[2] for arc in arcs)):
        integer("one of the states of an automaton", state, 0, _MOST_STATES - 1)
    return Constraint("regular", terms(xs), value(start), arcs, ends)


def circuit(successors: Iterable[Term]) -> Constraint:
    """Following the successors is one round trip through all the nodes, which count from 0."""
    return Constraint("circuit", terms(successors))


def inverse(f: Iterable[Term], g: Iterable[Term]) -> Constraint:
    """`f[i] == j` exactly if `g[j] == i`."""
    return Constraint("inverse", terms(f), terms(g))


def lex(xs: Iterable[Term], ys: Iterable[Term], *, strictly: bool = False) -> Constraint:
    """`xs` is not after `ys` in dictionary order or, strictly, is before."""
    return Constraint("lex", terms(xs), terms(ys), flag("strictly", strictly))


def cardinality(xs: Iterable[Term], values: Iterable[int], counts: Iterable[Term]) -> Constraint:
    """Each of the values occurs as often as its count says."""
    return Constraint("cardinality", terms(xs), _values(values), _operands(counts))


def no_overlap(starts: Iterable[Term], durations: Iterable[Term]) -> Constraint:
    """No two tasks run at once."""
    return Constraint("no_overlap", terms(starts), _operands(durations))


def cumulative(
    starts: Iterable[Term], durations: Iterable[Term], demands: Iterable[Term], capacity: Term
) -> Constraint:
    """The tasks that run at once never demand more than the capacity."""
    (limit,) = _operands([term(capacity)])
    return Constraint("cumulative", terms(starts), _operands(durations), _operands(demands), limit)


class Callback:
    """A Python function within a statement. Its repr goes into the identity of a checkpoint."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"predicate() takes a function, not {shown(function)}")
        self.function = function

    def __repr__(self) -> str:
        return identity_of_function(self.function)


class _Test(Callback):
    def __call__(self, values: list[int]) -> bool:
        answer = self.function(*values)
        return answer is True or (answer is not False and Adapter.truth(answer, "a predicate"))


class _Narrowing(Callback):
    def __call__(self, domains: list[list[tuple[int, int]]]) -> list[Any]:
        kept = self.function(*map(self._values_in, domains))
        if not isinstance(kept, Sequence) or len(kept) != len(domains):
            raise TypeError(f"narrow must return the values of each variable, not {shown(kept)}")
        return [runs_of(values) for values in kept]

    @staticmethod
    def _values_in(runs: list[tuple[int, int]]) -> Sequence[int]:
        ranges = [range(least, most + 1) for least, most in runs]
        return ranges[0] if len(ranges) == 1 else tuple(itertools.chain(*ranges))


def predicate(
    xs: Iterable[Term],
    test: Callable[..., bool],
    narrow: Callable[..., Sequence[Iterable[int]]] | None = None,
) -> Constraint:
    """`test(*values)` is true. The model then runs on one thread, and at Python's speed.

    `narrow(*domains)` is a propagator of your own. It gets the ascending values that each variable
    has left, and returns for each those to keep. It must never drop a value that could pass.
    """
    narrowing = None if narrow is None else _Narrowing(narrow)
    return Constraint("predicate", terms(xs), _Test(test), narrowing)
