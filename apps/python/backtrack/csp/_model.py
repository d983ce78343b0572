"""A model, and a solution of it."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import Any, overload

from .. import _engine
from .._arguments import choice, integer, real, shown, text
from .._options import TEXTBOOK
from .._prepared import Preparable, Prepared
from .._reads import Reads
from .._results import StoppedAtRoot
from ._expressions import (
    MOST_VALUE,
    Condition,
    Term,
    Variable,
    code_of,
    condition,
    links_of,
    term,
    terms,
)
from ._globals import Callback, Constraint, runs_of, value

# These are in the order of the engine's enumerations.
_INFERENCES = ("none", "forward", "arc", "ac3")
_TEXTBOOK_VARIABLE_ORDERS = ("input", "mrv", "mrv-degree")
_TEXTBOOK_VALUE_ORDERS = ("ascending", "lcv")
_VARIABLE_ORDERS = (
    *_TEXTBOOK_VARIABLE_ORDERS,
    *("most-values", "smallest", "largest", "degree", "max-regret", "weighted-degree", "random"),
)
_VALUE_ORDERS = (
    *_TEXTBOOK_VALUE_ORDERS,
    *("descending", "in-turn", "middle", "median", "random", "split", "reverse-split"),
    *("random-split", "interval", "not-least", "not-greatest", "not-median", "not-random"),
)
_GROWTHS = ("never", "constant", "linear", "geometric", "luby")

_MOST_VARIABLES = 10_000_000

# The first propagation may pass a time limit by so much, so that a short limit still gives a search
# its usual end.
_OVERTIME_SECONDS = 0.25


class Model(Preparable):
    """Variables, constraints, and perhaps an objective. A statement that raises leaves no trace."""

    def __init__(self) -> None:
        self._statements: list[tuple[Any, ...]] = []
        self._built: _engine.Model | None = None
        self._named: list[Variable] = []
        self._maximizes: bool | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_built": None}

    def __repr__(self) -> str:
        constraints = [statement for statement in self._statements if statement[0] == "require"]
        return f"<Model: {len(self._named)} variables, {len(constraints)} constraints>"

    def _engine_model(self) -> _engine.Model:
        if self._built is None:
            built = _engine.Model()
            for statement in self._statements:
                built.state(statement)
            self._built = built
        return self._built

    def _state(self, *statements: tuple[Any, ...]) -> list[Any]:
        """The engine may fail halfway through a statement, so its model is then built anew."""
        codes = [code_of(statement, self) for statement in statements]
        built = self._engine_model()
        self._built = None
        indices = [built.state(code) for code in codes]
        self._statements += codes
        self._built = built
        return indices

    @overload
    def variable(self, name: str, least: int, most: int, /) -> Variable: ...
    @overload
    def variable(self, name: str, values: Iterable[int], /) -> Variable: ...
    def variable(self, name: str, /, *domain: Any) -> Variable:
        """A new variable, from `least` to `most` with both included, or with the given values."""
        return self._declare([text("a variable's name", name)], domain)[0]

    @overload
    def variables(self, prefix: str, count: int, least: int, most: int, /) -> list[Variable]: ...
    @overload
    def variables(self, prefix: str, count: int, values: Iterable[int], /) -> list[Variable]: ...
    def variables(self, prefix: str, count: int, /, *domain: Any) -> list[Variable]:
        """A list of new variables, which are named `prefix` and a number from 1."""
        prefix = text("the prefix", prefix)
        count = integer("the number of variables", count, 0, _MOST_VARIABLES)
        return self._declare([f"{prefix}{number + 1}" for number in range(count)], domain)

    def _declare(self, names: list[str], domain: tuple[Any, ...]) -> list[Variable]:
        if len(domain) == 2:
            runs = runs_of(range(value(domain[0]), value(domain[1]) + 1))
        elif len(domain) == 1 and isinstance(domain[0], Iterable):
            runs = runs_of(domain[0])
        else:
            raise TypeError(
                "a variable needs its least and its greatest value, or a list of values"
            )
        if not runs:
            raise ValueError("a variable needs at least one value")

        least, most = runs[0][0], runs[-1][1]
        indices = self._state(*(("variable", name, least, most) for name in names))
        pairs = zip(indices, names, strict=True)
        added = [Variable(self, index, name, least >= 0) for index, name in pairs]
        if len(runs) > 1:
            self._state(*(("allow_only", x, runs) for x in added))
        self._named += added
        return added

    def define(self, expression: Term, name: str = "") -> Variable:
        """A variable that equals the expression. Pictures show it only if it has a name."""
        part = term(expression)
        (index,) = self._state(("define", part, text("a variable's name", name)))
        x = Variable(self, index, name, not isinstance(part, int) and part._is_natural)
        if name:
            self._named.append(x)
        return x

    def require(
        self,
        constraint: Condition | Constraint | bool | Iterable[Condition | Constraint | bool],
        name: str = "",
    ) -> None:
        """Adds a constraint, or each of a list of them. Traces call it by the name."""
        if not isinstance(name, str):
            raise TypeError("require() takes one constraint and its name; put several in a list")
        is_list = isinstance(constraint, Iterable) and not isinstance(constraint, str)
        given: Any = constraint if is_list else [constraint]
        parts: list[Any] = []
        for one in given:
            if isinstance(one, Constraint):
                parts.append(("global", one._parts))
            else:
                parts += links_of(condition(one), "all")
        self._state(*(("require", part, text("the name", name)) for part in parts))

    def forbid(self, x: Variable, number: int) -> None:
        """Takes a value out of a domain."""
        self._state(("forbid", _variable(x), value(number)))

    def allow_only(self, x: Variable, values: Iterable[int]) -> None:
        """Takes all other values out of a domain."""
        self._state(("allow_only", _variable(x), runs_of(values)))

    def give(self, x: Variable, number: int) -> None:
        """Assigns a variable before the search, like a clue of a Sudoku."""
        self._state(("give", _variable(x), value(number)))

    def minimize(self, objective: Term) -> None:
        """Sets the objective of `backtrack.best`."""
        self._state(("minimize", term(objective)))
        self._maximizes = False

    def maximize(self, objective: Term) -> None:
        """Sets the objective of `backtrack.best`."""
        self._state(("maximize", term(objective)))
        self._maximizes = True

    def branch_on(
        self, xs: Iterable[Term], variable_order: str = "input", value_order: str = "ascending"
    ) -> None:
        """Adds a stage to the search, which ends when these variables are fixed."""
        variables = choice("variable_order", variable_order, _VARIABLE_ORDERS)
        values = choice("value_order", value_order, _VALUE_ORDERS)
        self._state(("branch_on", terms(xs), variables, values))

    def hint(self, x: Variable, number: int) -> None:
        """Makes the search try this value first. It need not be part of any solution."""
        self._state(("hint", _variable(x), value(number)))

    def restart(self, growth: str = "luby", scale: int = 100, base: float = 2) -> None:
        """Makes `first` and `best` start again after a growing number of failures."""
        kind = choice("growth", growth, _GROWTHS)
        self._state(("restart", kind, integer("scale", scale, 1, 10**12), real("base", base)))

    def _prepare(self, settings: dict[str, Any]) -> Prepared:
        return _PreparedModel(self, settings)


def _variable(x: object) -> Variable:
    if not isinstance(x, Variable):
        raise TypeError(f"expected a variable, not {shown(x)}")
    return x


class _PreparedModel(Prepared):
    """It keeps the model as it is now, whatever is stated later."""

    name = "Model"

    def __init__(self, model: Model, settings: dict[str, Any]) -> None:
        self.model = model
        self.named = list(model._named)
        self.has_cost = model._maximizes is not None
        self._sign = -1 if model._maximizes else 1
        self._statements = list(model._statements)

        start = time.monotonic()
        subject = self._subject_for(settings)
        if subject is None:
            raise StoppedAtRoot()
        self.subject = subject
        if "time_limit" in settings:
            settings["time_limit"] = max(0, settings["time_limit"] - (time.monotonic() - start))

    def _subject_for(self, settings: dict[str, Any]) -> _engine.Subject | None:
        """Also names the strategy. It gives None if the time is up."""
        limits = {}
        if "time_limit" in settings:
            limits["time_limit"] = settings["time_limit"] + _OVERTIME_SECONDS

        # Only the textbook's search can jump back.
        if not settings.get("backtracking") and not TEXTBOOK & settings.keys():
            freely, seed = settings.get("searches_freely", False), settings.get("seed", 0)
            self.strategy = f"{'free ' if freely else ''}solver, seed {seed}"
            self.makes_random_choices = True
            return self.model._engine_model().solver(freely, seed, limits)
        if settings.get("searches_freely"):
            raise ValueError("searches_freely= does not go with the textbook's search")
        heuristics = (
            choice("inference", settings.get("inference", "arc"), _INFERENCES),
            choice(
                "variable_order", settings.get("variable_order", "mrv"), _TEXTBOOK_VARIABLE_ORDERS
            ),
            choice("value_order", settings.get("value_order", "ascending"), _TEXTBOOK_VALUE_ORDERS),
        )
        self.strategy = f"textbook {heuristics}"
        self.counts_checks = _INFERENCES[heuristics[0]] != "arc"
        return self.model._engine_model().textbook(*heuristics, limits)

    def identity(self) -> str:
        return ascii(self._statements)

    def add_code(self, reads: Reads) -> None:
        if not self.subject.uses_interpreter:
            return
        parts: list[object] = [self._statements]
        while parts:
            part = parts.pop()
            if isinstance(part, Callback):
                reads.add_variable(part, "predicate", part.function)
            elif isinstance(part, list | tuple):
                parts += part

    def solution(self, raw: list[int]) -> Solution:
        return Solution(self, raw)

    def cost(self, raw: int) -> int:
        return self._sign * raw

    def cost_to_beat(self, cost: Any) -> int:
        return self._sign * integer("better_than", cost, -MOST_VALUE, MOST_VALUE)


class Solution:
    """`solution[x]` is the value of a variable. A name will do too, or a list or dict of variables.

    It is also the sequence of the values of all variables with a name, as they were declared.
    """

    __slots__ = ("_model", "_named", "_values")

    def __init__(self, prepared: _PreparedModel, values: list[int]) -> None:
        self._model = prepared.model
        self._named = prepared.named
        self._values = values

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Variable):
            if key._model is not self._model or key._index >= len(self._values):
                raise KeyError(f"{key!r} is no variable of the model that was solved")
            return self._values[key._index]
        if isinstance(key, int | slice):
            return list(self)[key]
        if isinstance(key, dict):
            return {label: self[x] for label, x in key.items()}
        if isinstance(key, str):
            named = [x for x in self._named if x.name == key]
            if len(named) != 1:
                raise KeyError(f"{len(named)} variables have the name {key!r}")
            return self[named[0]]
        if isinstance(key, Iterable):
            return [self[x] for x in key]
        raise TypeError(
            f"a solution is read by variables, not by {shown(key)}; "
            "model.define makes a variable of an expression"
        )

    def __iter__(self) -> Iterator[int]:
        return (self._values[x._index] for x in self._named)

    def __len__(self) -> int:
        return len(self._named)

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution | list | tuple):
            return NotImplemented
        return list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Solution({', '.join(f'{x.name}={self[x]}' for x in self._named)})"
