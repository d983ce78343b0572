"""Stands between the engine and one copy of a problem, and checks all that the members return."""

import copy
import decimal
import inspect
import itertools
import numbers
from collections.abc import Callable, Iterable, Sequence, Set
from typing import Any, NoReturn

from . import _text, _views
from ._arguments import integer, real, shown, text
from ._members import Members, camel_case

_ATOMS = frozenset({int, float, str, bool, bytes, type(None)})

# More candidates than this, from one node, are taken for an iterator that never ends.
_MOST_CANDIDATES = 10_000_000

# These two are as in the engine.
_MOST_CHECKED_CANDIDATES = 65_536
_NEVER = 10**18


def _detached(member: str, value: Any) -> Any:
    """A copy that later moves cannot change."""
    kind = type(value)
    if kind in _ATOMS:
        return value
    if kind in (list, tuple) and _ATOMS.issuperset(map(type, value)):
        return value[:]
    try:
        return copy.deepcopy(value)
    except TypeError as error:
        message = f"{member} gave {shown(value)}, which cannot be copied; return a list or the like"
        raise TypeError(message) from error


def _copy_of(problem: object) -> Any:
    try:
        return copy.deepcopy(problem)
    except TypeError as error:
        raise TypeError(
            f"a search works on a copy of the {type(problem).__name__}, but copy.deepcopy says: "
            f"{error}. Keep files, generators and the like outside of it"
        ) from error


class Adapter:
    """The engine reads `flags`, `frequent` and `undo_takes_saved`, and calls the methods by name.

    `watched` names the attributes that `facts` is to show beside the members.
    """

    def __init__(self, problem: object, members: Members, watched: Sequence[str] = ()) -> None:
        self.problem = _copy_of(problem)
        self.members = members
        self.watched = watched
        self.flags = {camel_case(name) for name in (*members.methods, *members.flags)}
        self.undo_takes_saved = members.undo_takes_saved
        self.frequent = {name: getattr(self.problem, name) for name in members.methods}
        for name in ("cost", "bound", "cost_so_far"):
            if name in members:
                self.frequent[name] = _checked_cost(name, self.frequent[name])
        if "resources" in members:
            self.frequent["resources"] = _checked_resources(self.frequent["resources"])
        if "moves_left" in members:
            self.frequent["moves_left"] = _checked_moves_left(self.frequent["moves_left"])

    def copy(self) -> "Adapter":
        return Adapter(self.problem, self.members, self.watched)

    # The engine asks these about answers that are not of the usual type.

    @staticmethod
    def truth(answer: Any, member: str) -> bool:
        # `items and items[-1] == goal` gives the empty list itself.
        is_empty = isinstance(answer, list | tuple | set | dict | str) and not answer
        is_numpy_bool = type(answer).__name__ in ("bool", "bool_")
        if is_empty or is_numpy_bool or isinstance(answer, numbers.Integral):
            return bool(answer)
        hint = "Is a `return` missing?" if answer is None else "Is all(), any() or bool() missing?"
        raise TypeError(f"{member}() must return True or False, not {shown(answer)}. {hint}")

    @staticmethod
    def moves(offered: Any) -> Sequence[Any]:
        if isinstance(offered, range):
            return offered
        if isinstance(offered, set | frozenset):
            return _in_fixed_order(offered)
        if not isinstance(offered, Iterable):
            raise TypeError(
                f"candidates() must return the moves, as a list or the like, not {shown(offered)}"
            )
        moves = tuple(itertools.islice(offered, _MOST_CANDIDATES + 1))
        if len(moves) > _MOST_CANDIDATES:
            raise ValueError(f"candidates() gave over {_MOST_CANDIDATES:,} moves; return a range")
        return moves

    def vet_key(self, key: object) -> None:
        is_no_value = key is None or inspect.isgenerator(key) or inspect.ismethod(key)
        if is_no_value or key is self.problem:
            raise TypeError(f"state_key() must return a value, such as a tuple, not {shown(key)}")
        try:
            hash(key)
        except TypeError as error:
            raise TypeError(
                f"state_key() must return something hashable, not {shown(key)}. "
                "Turn each list into a tuple, and each set into a frozenset"
            ) from error

    def vet_unread(self, returned: object) -> None:
        """Of what `apply` has returned, though `undo` does not take it."""
        if returned is False:
            raise TypeError(
                "apply() returned False, but a move is made whatever it returns. "
                "To reject a move, write allows(self, move)"
            )
        is_new_state = type(returned) is type(self.problem) and returned is not self.problem
        if is_new_state or inspect.isgenerator(returned) or inspect.iscoroutine(returned):
            raise TypeError(f"apply() must change the problem itself, not give {shown(returned)}")

    @staticmethod
    def refuse_changed_candidates() -> NoReturn:
        raise ValueError("candidates() has changed for the same moves; backtrack.check finds why")

    # These stand for the members of their names.

    def solution(self, moves: list[Any]) -> Any:
        if "solution" not in self.frequent:
            return _detached("candidates()", moves)
        solution = self.problem.solution()
        if solution is None:
            raise TypeError("solution() returned None, which stands for no solution")
        return _detached("solution()", solution)

    def multiplicity(self) -> int:
        return integer("multiplicity()", self.problem.multiplicity(), 0, 2**64 - 1)

    def effort(self) -> int:
        return integer("effort()", self.problem.effort(), 0, 2**48)

    def require_better_than(self, cost: float) -> None:
        self.problem.require_better_than(int(cost) if cost.is_integer() else cost)

    def lesson_learned(self) -> tuple[Any, ...]:
        return _views.lesson_parts(self.problem.lesson_learned())

    def take_lesson(self, parts: tuple[Any, ...]) -> None:
        self.problem.take_lesson(_views.Lesson(*parts))

    def culprit(self) -> int | None:
        culprit = self.problem.culprit()
        return None if culprit is None else integer("culprit()", culprit)

    def conflicts_of(self, move: object, depth: int) -> list[int]:
        return _places("conflicts_of()", self.problem.conflicts_of(move), depth)

    def conflicts_here(self, depth: int) -> list[int]:
        return _places("conflicts_here()", self.problem.conflicts_here(), depth)

    def checks_of(self, move: object) -> int:
        return integer("checks_of()", self.problem.checks_of(move))

    def checks_here(self) -> int:
        return integer("checks_here()", self.problem.checks_here())

    def describe(self, move: object) -> str:
        if "describe" not in self.frequent:
            return _text.for_people(move)
        return text("describe()", self.problem.describe(move))

    def explain(self, move: object) -> str:
        return text("explain()", self.problem.explain(move))

    def view(self) -> str | dict[str, Any]:
        return _views.view_parts(self.problem.view())

    def move_facts(self, move: object) -> tuple[Any, ...]:
        return _views.move_facts_parts(self.problem.move_facts(move))

    def node_facts(self) -> tuple[Any, ...]:
        return _views.node_facts_parts(self.problem.node_facts())

    def key_text(self) -> str:
        return _text.for_people(self.problem.state_key())

    def resources_text(self) -> str:
        return _text.for_people(self.problem.resources())

    # The rest turns values into what the engine can store or show.

    @staticmethod
    def exact_float(cost: Any) -> float:
        if not isinstance(cost, numbers.Real) or float(cost) != cost:
            raise TypeError(
                "with require_better_than(), a cost must be a float or an int of up to 53 bits, "
                f"not {shown(cost)}"
            )
        return float(cost)

    def cost_above(self, cost: Any) -> float:
        number = self.exact_float(cost)
        return number + (1 if isinstance(cost, int) else (1 + abs(number)) / 65_536)

    @staticmethod
    def text(value: object) -> str:
        return _text.for_people(value)

    @staticmethod
    def json(value: object) -> str:
        return _text.as_json(value)

    @staticmethod
    def distinct_text(value: object) -> str | None:
        words = _text.spelled(value)
        return None if _text.OMITTED in words else words

    def facts(self, is_after_undo: bool) -> list[tuple[str, str]]:
        """All that the state shows, for the checker. The names are the same at every node."""

        def fact(name: str, applies: bool, ask: Callable[[], Any]) -> tuple[str, str]:
            try:
                return name, _text.spelled(ask()) if applies else ""
            except Exception as error:
                # The member worked before the move, so the fault is that of `undo`.
                if not is_after_undo:
                    raise
                return name, f"an error, {_text.for_people(repr(error))}"

        attributes = _text.state_of(self.problem) if self.watched else {}
        facts = [
            (f"self.{name}", _text.spelled(attributes[name]) if name in attributes else "not set")
            for name in self.watched
        ]
        facts.append(fact("is_complete()", True, self.is_complete))
        is_complete = facts[-1][1] == "True"
        is_open = not is_complete or "extends_complete" in self.members
        facts.append(fact("candidates()", is_open, self.offered))
        facts.append(fact("what allows() accepts", is_open, self.allowed))
        for name in ("bound", "moves_left", "cost_so_far", "resources", "state_key"):
            if name in self.members:
                facts.append(fact(f"{name}()", is_open, self.frequent[name]))
        for name in ("solution", "cost", "multiplicity"):
            if name in self.members:
                facts.append(fact(f"{name}()", is_complete, self.frequent[name]))
        facts.append(fact("view()", "view" in self.members, self.view))
        return facts

    def is_complete(self) -> bool:
        return self.truth(self.problem.is_complete(), "is_complete")

    def offered(self) -> list[Any]:
        return list(self.moves(self.problem.candidates())[:_MOST_CHECKED_CANDIDATES])

    def allowed(self) -> list[Any]:
        if "allows" not in self.members:
            return self.offered()
        answers = ((move, self.problem.allows(move)) for move in self.offered())
        return [move for move, answer in answers if answer is True or self.truth(answer, "allows")]


def _in_fixed_order(moves: Set[Any]) -> list[Any]:
    """A set's own order depends on its history and, for strings, on the process."""
    kinds = set(map(type, moves))
    if kinds <= {int, float} or kinds == {str}:
        return sorted(moves)
    by_text = {_text.spelled(move): move for move in moves}
    if len(by_text) < len(moves):
        raise TypeError("candidates() returned a set whose moves have no order; return a list")
    return [by_text[words] for words in sorted(by_text)]


def _places(member: str, places: object, depth: int) -> list[int]:
    if not isinstance(places, Iterable):
        raise TypeError(f"{member} must return a list or set of places, not {shown(places)}")
    return [integer(f"a place on the path, from {member},", at, 0, depth - 1) for at in places]


def _checked_cost(name: str, member: Callable[[], Any]) -> Callable[[], Any]:
    def cost() -> Any:
        value = member()
        if type(value) is int or type(value) is float:
            return value
        try:
            bool(value < value)
        except TypeError:
            message = f"{name}() must return a number or another value with <, not {shown(value)}"
            raise TypeError(message) from None
        return _detached(f"{name}()", value)

    return cost


def _checked_resources(member: Callable[[], Any]) -> Callable[[], tuple[Any, ...]]:
    def resources() -> tuple[Any, ...]:
        amounts = member()
        if isinstance(amounts, tuple | list) and all(map(_is_number, amounts)):
            return tuple(amounts)
        raise TypeError(
            "resources() must return a tuple or list of numbers, such as (self.time,), "
            f"not {shown(amounts)}"
        )

    return resources


def _is_number(value: object) -> bool:
    return type(value) is int or isinstance(value, numbers.Real | decimal.Decimal)


def _checked_moves_left(member: Callable[[], Any]) -> Callable[[], int]:
    def moves_left() -> int:
        moves = member()
        if type(moves) is int and 0 < moves < _NEVER:
            return moves
        return int(min(max(real("moves_left()", moves), 1), _NEVER))

    return moves_left
