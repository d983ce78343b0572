"""Finds the members of a problem, and refuses those that are missing, misspelled or misshapen."""

import inspect
import re
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

from ._arguments import flag, shown
from ._text import attributes_of

# Each method, with the parameters that follow `self`.
NEEDED = {"candidates": (), "apply": ("move",), "undo": ("move",), "is_complete": ()}
OPTIONAL = {
    "allows": ("move",),
    "solution": (),
    "multiplicity": (),
    "effort": (),
    "cost": (),
    "bound": (),
    "require_better_than": ("cost",),
    "lesson_learned": (),
    "take_lesson": ("lesson",),
    "culprit": (),
    "state_key": (),
    "cost_so_far": (),
    "resources": (),
    "moves_left": (),
    "conflicts_of": ("move",),
    "conflicts_here": (),
    "checks_of": ("move",),
    "checks_here": (),
    "describe": ("move",),
    "explain": ("move",),
    "view": (),
    "node_facts": (),
    "move_facts": ("move",),
}
METHODS: dict[str, tuple[str, ...]] = {**NEEDED, **OPTIONAL}
FLAGS = ("extends_complete", "maximizes_value", "never_cycles")

# The members that each one is of no use without.
_COMPANIONS = {
    "effort": ("multiplicity",),
    "bound": ("cost",),
    "maximizes_value": ("cost",),
    "require_better_than": ("cost",),
    "lesson_learned": ("take_lesson", "culprit", "require_better_than"),
    "take_lesson": ("lesson_learned",),
    "never_cycles": ("state_key",),
    "resources": ("state_key",),
    "conflicts_here": ("conflicts_of",),
    "checks_of": ("conflicts_of",),
    "checks_here": ("conflicts_of",),
}


def camel_case(name: str) -> str:
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


_SNAKE_CASE = {camel_case(name): name for name in (*METHODS, *FLAGS) if "_" in name}


def in_python_words(message: str) -> str:
    """The engine's messages call the members by their C++ names."""
    return re.sub(r"[a-z]+[A-Z]\w*", lambda match: _SNAKE_CASE.get(match[0], match[0]), message)


def functions_of(kind: type) -> Iterator[tuple[str, FunctionType]]:
    """The Python functions that a class defines or inherits."""
    for base in kind.__mro__:
        for name, value in vars(base).items():
            function = getattr(value, "__func__", None) or getattr(value, "fget", None) or value
            if callable(function):
                function = inspect.unwrap(function)
            if isinstance(function, FunctionType):
                yield name, function


def _names_in(code: CodeType) -> set[str]:
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names_in(constant)
    return names


def unused_names(problem: object) -> list[str]:
    """The public methods and flags that are no member, and that no method of the class uses."""
    used = {*METHODS, *FLAGS}
    for _, function in functions_of(type(problem)):
        used |= _names_in(function.__code__)
    names = [name for name in dir(problem) if not name.startswith("_") and name not in used]
    return [name for name in names if _is_method_or_flag(inspect.getattr_static(problem, name, 0))]


def _is_method_or_flag(value: object) -> bool:
    return callable(value) or isinstance(value, bool | classmethod)


def _is_slip(typed: str, meant: str) -> bool:
    """Whether the names differ by case and underscores, and by at most one slip of the fingers."""
    typed, meant = (name.lower().replace("_", "") for name in (typed, meant))
    if typed[0] != meant[0]:
        return False
    if (typed, meant) == ("allowed", "allows"):
        return True
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    is_swap = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return is_swap or typed[1:] in (meant, meant[1:]) or typed == meant[1:]


def _signature(name: str) -> str:
    return f"{name}({', '.join(('self', *METHODS[name]))})"


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions do not tell
        return True
    try:
        signature.bind(*range(arguments))
    except TypeError:
        return False
    return True


class Members:
    """The names of the members that a problem has."""

    def __init__(self, problem: object) -> None:
        if isinstance(problem, type):
            name = problem.__name__
            raise TypeError(f"{name} is a class; pass an instance of it, as in {name}(8)")
        self._problem = problem
        self._owner = type(problem).__name__
        self.methods = [name for name in METHODS if self._has_method(name)]
        self.flags = [name for name in FLAGS if flag(name, getattr(problem, name, False))]
        self._refuse_slips()
        self._require_needed()
        self._require_companions()
        self._refuse_tied_functions()
        undo = getattr(problem, "undo")  # noqa: B009
        self.undo_takes_saved = not _takes(undo, 1) and _takes(undo, 2)
        self._require_signatures()

    def __contains__(self, name: str) -> bool:
        return name in self.methods or name in self.flags

    def _has_method(self, name: str) -> bool:
        """Data may have the name of an optional member, as a running `cost` often has."""
        declared = getattr(type(self._problem), name, None)
        if isinstance(declared, property):
            if name in ("cost", "solution", "bound"):
                return False
            raise TypeError(f"{self._owner}.{name} must be a method; remove its @property")
        value = getattr(self._problem, name, None)
        if callable(declared) and not callable(value) and not inspect.isdatadescriptor(declared):
            raise TypeError(
                f"self.{name} = {shown(value)} hides the method {self._owner}.{name}(); "
                "give the attribute another name"
            )
        return callable(value)

    def _refuse_slips(self) -> None:
        for typed in unused_names(self._problem):
            is_flag = isinstance(inspect.getattr_static(self._problem, typed), bool)
            for meant in FLAGS if is_flag else METHODS:
                if meant not in self and _is_slip(typed, meant):
                    raise TypeError(
                        f"{self._owner}.{typed} would never be used. Rename it to {meant}, "
                        f"or to _{typed} if it is not meant for the search"
                    )

    def _require_needed(self) -> None:
        missing = [_signature(name) for name in NEEDED if name not in self]
        if missing:
            raise TypeError(f"{self._owner} is not a problem: it needs {' and '.join(missing)}")

    def _require_companions(self) -> None:
        for name, companions in _COMPANIONS.items():
            for companion in companions:
                if name in self and companion not in self:
                    raise TypeError(f"{self._owner}.{name} needs {_signature(companion)} beside it")

    def _refuse_tied_functions(self) -> None:
        """deepcopy leaves these as they are, so a copy would go on using the original's data."""
        attributes = attributes_of(self._problem)
        own_ids = set(map(id, attributes.values()))
        for name, value in attributes.items():
            if inspect.isfunction(value):
                captured = inspect.getclosurevars(value).nonlocals.values()
                is_tied = any(part is self._problem for part in captured)
            else:
                is_tied = (
                    name in self and inspect.isbuiltin(value) and id(value.__self__) in own_ids
                )
            if is_tied:
                raise TypeError(
                    f"self.{name} is a function that is tied to this very object, but a search "
                    "works on a copy. Write it as a method"
                )

    def _require_signatures(self) -> None:
        for name in self.methods:
            if name == "undo" and self.undo_takes_saved:
                continue
            if not _takes(getattr(self._problem, name), len(METHODS[name])):
                raise TypeError(f"{self._owner}.{name} must be written {_signature(name)}")
