"""Expressions over a model's variables, and their code, which is the form that the engine reads."""

from __future__ import annotations

import builtins
import operator
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, TypeAlias

from .._arguments import integer, shown

MOST_VALUE = 4 * 10**18

# The engine flattens an expression by recursion. Sums and chains of & or | add no level.
_DEEPEST = 100

Term: TypeAlias = "Expression | int"

_LOGIC = "write &, | and ~ around comparisons in parentheses, as in (x < y) & (y < z)"


class Expression:
    """An integer that depends on variables. `//` and `%` round down, as Python's do.

    Where a divisor is 0 or an index is out of range, the nearest comparison is false.
    """

    __slots__ = ("_depth", "_is_natural", "_operator", "_parts")

    # This makes NumPy's numbers leave the operators to us.
    __array_ufunc__ = None

    def __init__(self, operator: str, parts: tuple[Any, ...], is_natural: bool = False) -> None:
        self._operator = operator
        self._parts = parts
        self._is_natural = is_natural  # it is known never to be negative
        self._depth: int = builtins.max(map(self._depth_through, _expressions_in(parts)), default=0)
        if self._depth > _DEEPEST:
            raise ValueError(
                f"an expression is nested over {_DEEPEST} deep; name a part by define()"
            )

    def _depth_through(self, part: Expression) -> int:
        continues = part._operator == self._operator and self._operator in ("sum", "all", "any")
        return part._depth + (0 if continues else 1)

    def __add__(self, other: Term) -> Expression:
        return _weighted((1, self), (1, term(other)))

    def __radd__(self, other: Term) -> Expression:
        return _weighted((1, term(other)), (1, self))

    def __sub__(self, other: Term) -> Expression:
        return _weighted((1, self), (-1, term(other)))

    def __rsub__(self, other: Term) -> Expression:
        return _weighted((1, term(other)), (-1, self))

    def __neg__(self) -> Expression:
        return _weighted((-1, self))

    def __pos__(self) -> Expression:
        return self

    def __mul__(self, other: Term) -> Expression:
        factor = term(other)
        if isinstance(factor, int):
            return _weighted((factor, self))
        return Expression("*", (self, factor), factor is self or _are_natural(self, factor))

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Expression:
        power = self
        for _ in range(integer("an exponent", exponent, 1, 30) - 1):
            power = power * self
        return power

    def __floordiv__(self, other: Term) -> Expression:
        return _quotient(self, term(other))

    def __rfloordiv__(self, other: Term) -> Expression:
        return _quotient(term(other), self)

    def __mod__(self, other: Term) -> Expression:
        return _remainder(self, term(other))

    def __rmod__(self, other: Term) -> Expression:
        return _remainder(term(other), self)

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("a model has only integers; write // in place of /")

    __rtruediv__ = __truediv__

    def __abs__(self) -> Expression:
        return Expression("abs", (self,), is_natural=True)

    def __eq__(self, other: Term) -> Condition:  # type: ignore[override]
        return Condition("==", (self, term(other)))

    def __ne__(self, other: Term) -> Condition:  # type: ignore[override]
        return Condition("!=", (self, term(other)))

    def __le__(self, other: Term) -> Condition:
        return Condition("<=", (self, term(other)))

    def __ge__(self, other: Term) -> Condition:
        return Condition("<=", (term(other), self))

    def __lt__(self, other: Term) -> Condition:
        return self + 1 <= other

    def __gt__(self, other: Term) -> Condition:
        return self >= term(other) + 1

    def __and__(self, other: Condition | bool) -> Condition:
        return all_of([self, other])

    def __or__(self, other: Condition | bool) -> Condition:
        return any_of([self, other])

    __rand__ = __and__
    __ror__ = __or__

    def __invert__(self) -> Condition:
        return condition(self) == 0

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "an expression of a model has no value yet, so `and`, `or`, `not`, `if`, `in` and "
            f"`a < b < c` cannot work on it: {_LOGIC}. In place of Python's own min, max, all and "
            "any, use csp.min, csp.max, csp.all_of and csp.any_of"
        )

    def __index__(self) -> NoReturn:
        raise TypeError(
            "an expression of a model has no value yet; to index a list by it, write "
            "csp.element(items, index), and to read a solution, solution[x]"
        )

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__.lower()} of a model>"


class Variable(Expression):
    """An unknown integer. `Model.variable` makes one."""

    __slots__ = ("_index", "_model", "name")

    def __init__(self, model: object, index: int, name: str, is_natural: bool) -> None:
        super().__init__("variable", (), is_natural)
        self._model = model
        self._index = index
        self.name = name

    def __repr__(self) -> str:
        return self.name or "<variable>"


class Condition(Expression):
    """A comparison, or logic on comparisons. In a sum it counts 1 if it holds, and otherwise 0."""

    __slots__ = ()

    def __init__(self, operator: str, parts: tuple[Any, ...]) -> None:
        super().__init__(operator, parts, is_natural=True)


def _expressions_in(parts: tuple[Any, ...]) -> Iterator[Expression]:
    for part in parts:
        if isinstance(part, tuple):
            yield from _expressions_in(part)
        elif isinstance(part, Expression):
            yield part


def term(value: Any) -> Term:
    if isinstance(value, Expression):
        return value
    try:
        return _in_range(int(operator.index(value)))
    except TypeError:
        raise TypeError(f"a model takes integers and expressions, not {shown(value)}") from None


def terms(values: Iterable[Any]) -> tuple[Term, ...]:
    if not isinstance(values, Iterable):
        raise TypeError(f"expected a list of variables or expressions, not {shown(values)}")
    if isinstance(values, dict):
        raise TypeError("expected a list of variables or expressions; pass the dict's values()")
    return tuple(map(term, values))


def condition(value: object) -> Condition:
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool):
        return Condition("==", (int(value), 1))
    raise TypeError(
        f"{shown(value)} is no comparison: {_LOGIC}. A variable of 0 or 1 needs `== 1`, "
        "and a global constraint needs a require() of its own"
    )


def _in_range(number: int) -> int:
    if abs(number) > MOST_VALUE:
        raise OverflowError("a number in a model must be between -4e18 and 4e18")
    return number


def _are_natural(*parts: Term) -> bool:
    return all(part >= 0 if isinstance(part, int) else part._is_natural for part in parts)


def _weighted(*parts: tuple[int, Term]) -> Expression:
    is_natural = all(_are_natural(weight, part) for weight, part in parts)
    return Expression("sum", parts, is_natural)


# The engine's division rounds toward zero, which is the same only if no operand is negative.


def _remainder(dividend: Term, divisor: Term) -> Expression:
    if isinstance(divisor, int) and divisor == 0:
        raise ZeroDivisionError("an expression of a model is divided by zero")
    if _are_natural(dividend, divisor):
        return Expression("%", (dividend, divisor), is_natural=True)
    toward_zero = Expression("%", (dividend, divisor))
    return Expression("%", (toward_zero + divisor, divisor), _are_natural(divisor))


def _quotient(dividend: Term, divisor: Term) -> Expression:
    remainder = _remainder(dividend, divisor)
    if _are_natural(dividend, divisor):
        return Expression("/", (dividend, divisor), is_natural=True)
    return Expression("/", (dividend - remainder, divisor))


def _items(name: str, arguments: tuple[Any, ...]) -> tuple[Term, ...]:
    items = terms(arguments[0] if len(arguments) == 1 else arguments)
    if not items:
        raise ValueError(f"{name}() needs at least one value")
    return items


def min(*items: Term | Iterable[Term]) -> Expression:
    """The least of a list, or of several arguments."""
    parts = _items("min", items)
    return Expression("min", (parts,), _are_natural(*parts))


def max(*items: Term | Iterable[Term]) -> Expression:
    """The greatest of a list, or of several arguments."""
    parts = _items("max", items)
    return Expression("max", (parts,), _are_natural(*parts))


def sum(items: Iterable[Term]) -> Expression:
    """The total. Python's own `sum` works as well."""
    return _weighted(*((1, item) for item in terms(items)))


def element(items: Iterable[Term], index: Term) -> Expression:
    """`items[index]`, counting from 0. A negative index is out of range."""
    parts = _items("element", (items,))
    return Expression("element", (parts, term(index)), _are_natural(*parts))


def count(items: Iterable[Term], value: Term) -> Expression:
    """How many of the items equal the value."""
    return Expression("count", (terms(items), term(value)), is_natural=True)


def all_of(conditions: Iterable[Expression | bool]) -> Condition:
    """Holds if every one of the conditions does."""
    return Condition("all", tuple(map(condition, conditions)))


def any_of(conditions: Iterable[Expression | bool]) -> Condition:
    """Holds if at least one of the conditions does."""
    return Condition("any", tuple(map(condition, conditions)))


def implies(premise: Condition | bool, conclusion: Condition | bool) -> Condition:
    """Holds unless the premise does and the conclusion does not."""
    return condition(premise) <= condition(conclusion)


def links_of(chain: Expression, operator: str) -> list[Expression]:
    """The conditions that a chain of & ("all") or of | ("any") joins, in order."""
    links = []
    waiting = [chain]
    while waiting:
        link = waiting.pop()
        if link._operator == operator:
            waiting += reversed(link._parts)
        else:
            links.append(link)
    return links


def summands_of(total: Term) -> tuple[int, list[tuple[int, Expression]]]:
    """The constant of a sum, and its other parts with their weights, in order."""
    constant = 0
    summands = []
    waiting = [(1, total)]
    while waiting:
        weight, part = waiting.pop()
        if isinstance(part, int):
            constant += weight * part
        elif part._operator == "sum":
            waiting += [(weight * inner, summand) for inner, summand in reversed(part._parts)]
        else:
            summands.append((_in_range(weight), part))
    return _in_range(constant), summands


def code_of(part: Any, model: object) -> Any:
    """Turns each expression, also within tuples, into the tuples that src/model.cpp reads."""
    if isinstance(part, tuple):
        return tuple([code_of(inner, model) for inner in part])
    if not isinstance(part, Expression):
        return part
    if isinstance(part, Variable):
        if part._model is not model:
            raise ValueError(f"the variable {part!r} belongs to another model")
        return ("variable", part._index)
    if part._operator == "sum":
        constant, summands = summands_of(part)
        return ("sum", constant, code_of(tuple(summands), model))
    if part._operator in ("all", "any"):
        links = links_of(part, part._operator)
        needed = len(links) if part._operator == "all" else 1
        return ("<=", needed, ("sum", 0, tuple([(1, code_of(link, model)) for link in links])))
    return (part._operator, *code_of(part._parts, model))
