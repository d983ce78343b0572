"""Checks of single values, which raise an error that names the value and what it should be."""

import numbers
import operator
import reprlib
from collections.abc import Sequence
from typing import Any

MOST_64_BITS = 2**63 - 1


def shown(value: object) -> str:
    return reprlib.repr(value)


def integer(name: str, value: Any, least: int = 0, most: int | None = MOST_64_BITS) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {shown(value)}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most}, not {number}")
    return number


def real(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    if value != value:
        raise ValueError(f"{name} must be a number, not nan")
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {shown(value)}")
    return value


def text(name: str, value: object) -> str:
    """The result can be encoded as UTF-8."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {shown(value)}")
    return value if value.isascii() else value.encode(errors="replace").decode()


def pair(name: str, value: Any) -> tuple[Any, Any]:
    try:
        one, other = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair, not {shown(value)}") from None
    return one, other


def choice(name: str, value: object, words: Sequence[str]) -> int:
    """Returns the place of the word, which is its number in the engine's enumeration."""
    word = value.replace("_", "-") if isinstance(value, str) else None
    if word not in words:
        raise ValueError(f"{name} must be one of {', '.join(words)}, not {shown(value)}")
    return words.index(word)
