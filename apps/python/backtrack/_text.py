"""Any value as text: for people, as JSON, and in a form that tells equal states from others."""

import enum
import math
import numbers
from collections import deque
from collections.abc import Mapping, Set
from typing import Any

from ._arguments import text

# It stands for what `spelled` has left out.
OMITTED = "…"

# Objects that refer to each other, as the vertices of a graph do, are followed only so far.
_DEEPEST_OBJECT = 2
_DEEPEST_CONTAINER = 40

PLAIN = frozenset({int, float, str, bool, bytes, complex, range, type(None)})


def attributes_of(value: object) -> dict[str, Any]:
    attributes = dict(getattr(value, "__dict__", {}))
    for base in type(value).__mro__:
        slots = vars(base).get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__") and hasattr(value, name):
                attributes[name] = getattr(value, name)
    return attributes


def state_of(problem: object) -> dict[str, Any]:
    """Its own attributes, and the data of its class, which all its copies share."""
    shared = {}
    for base in reversed(type(problem).__mro__):
        for name, value in vars(base).items():
            is_data = type(value) in PLAIN or isinstance(
                value, list | tuple | Set | Mapping | deque
            )
            if is_data and not name.startswith("__"):
                shared[name] = value
    return {**shared, **attributes_of(problem)}


def spelled(value: Any, objects: int = 0, within: tuple[int, ...] = ()) -> str:
    """Like repr, but the same for a copy, in any process: it has no address and sorts each set."""
    if type(value) in PLAIN or isinstance(value, enum.Enum | numbers.Number):
        return text("a value", repr(value))
    if type(value) in (list, tuple) and PLAIN.issuperset(map(type, value)):
        return text("a value", repr(value))
    if id(value) in within or len(within) == _DEEPEST_CONTAINER:
        return OMITTED
    within = (*within, id(value))

    def inner(part: object) -> str:
        return spelled(part, objects, within)

    if isinstance(value, Mapping):
        entries = (f"{inner(key)}: {inner(part)}" for key, part in value.items())
        return "{" + ", ".join(sorted(entries)) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(inner, value))) + "}"
    if isinstance(value, list | deque):
        return "[" + ", ".join(map(inner, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(inner, value)) + ")"
    if hasattr(value, "__qualname__"):  # a function or a class
        return f"<{value.__qualname__}>"
    if hasattr(value, "tolist"):  # an array, whose repr leaves out the middle
        return inner(value.tolist())
    return _spelled_object(value, objects, within)


def _spelled_object(value: object, objects: int, within: tuple[int, ...]) -> str:
    attributes = attributes_of(value)
    if not attributes and " at 0x" not in repr(value):
        return text("a value", repr(value))
    if not attributes or objects == _DEEPEST_OBJECT:
        return f"{type(value).__name__}({OMITTED})"
    parts = (f"{name}={spelled(part, objects + 1, within)}" for name, part in attributes.items())
    return f"{type(value).__name__}({', '.join(sorted(parts))})"


def for_people(value: object) -> str:
    words = str(value)
    return spelled(value) if " at 0x" in words else text("a value", words)


def _jsonable(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if value is None or isinstance(value, int | float | str):
        return value
    if isinstance(value, Mapping):
        return {for_people(key): _jsonable(part) for key, part in value.items()}
    if isinstance(value, Set):
        return [_jsonable(part) for part in sorted(value, key=spelled)]
    if isinstance(value, list | tuple | deque):
        return [_jsonable(part) for part in value]
    return _jsonable(value.tolist()) if hasattr(value, "tolist") else for_people(value)


def as_json(value: object) -> str:
    import json

    return json.dumps(_jsonable(value), separators=(",", ":"))
