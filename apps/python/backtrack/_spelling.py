"""The whole of a value as words, for a digest. The code that it holds is passed on to `Reads`."""

import argparse
import contextlib
import copyreg
import enum
import functools
import numbers
import os
from collections import deque
from collections.abc import Mapping, Set, Sized
from types import FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

from ._code import bytecode_of
from ._text import PLAIN, attributes_of, spelled

if TYPE_CHECKING:
    from ._reads import Reads


def _is_resource(value: object) -> bool:
    return hasattr(type(value), "__exit__") or value is os.environ


class Spelling:
    """One value as words. It goes breadth first, so neither cycles nor long chains trouble it."""

    def __init__(self, reads: "Reads", value: object) -> None:
        self.words: list[str] = []
        self.is_plain = True
        self._reads = reads
        self._numbered: dict[int, tuple[int, object]] = {}
        self._parts: deque[Any] = deque([value])

        # These wait, so that their members can be sorted by the numbers that they get elsewhere.
        self._unordered: deque[Any] = deque()
        while self._parts or self._unordered:
            if self._parts:
                self.words.append(self._word_for(self._parts.popleft()))
            else:
                self._open(self._unordered.popleft())

    def _open(self, collection: Any) -> None:
        for key in sorted(collection, key=self._rank):
            self._parts.append(key)
            if isinstance(collection, Mapping):
                self._parts.append(collection[key])

    def _rank(self, value: object) -> tuple[int, str]:
        if isinstance(value, tuple):
            return -1, str([self._rank(part) for part in value])
        if id(value) in self._numbered:
            return self._numbered[id(value)][0], ""
        if isinstance(value, FunctionType):  # all lambdas have one name
            return -1, value.__qualname__ + bytecode_of(value.__code__)
        return -1, hex(value) if type(value) is int else spelled(value, objects=1)

    def _word_for(self, value: Any) -> str:
        kind = type(value)
        if kind is int:
            return hex(value)  # repr refuses a long one
        if kind in PLAIN:
            return repr(value)
        if kind in (list, tuple) and PLAIN.issuperset(map(type, value)):
            with contextlib.suppress(ValueError):
                return repr(value)
        if not isinstance(value, tuple | frozenset):
            if id(value) in self._numbered:
                return f"#{self._numbered[id(value)][0]}"
            self._numbered[id(value)] = (len(self._numbered), value)

        if isinstance(value, ModuleType | type | FunctionType):
            return self._word_for_code(value)
        if self._reads.is_own(kind.__module__):
            self.is_plain = False
            self._reads.follow_class(kind)
            if isinstance(value, enum.Enum):
                self._parts.append((value.name, value.value))
            else:
                self._unordered.append(attributes_of(value))
            if isinstance(value, int | float | str | bytes):
                self._parts.append(value.__getnewargs__())
            if not isinstance(value, list | tuple | deque | dict | set | frozenset):
                return kind.__qualname__
        if isinstance(value, list | tuple | deque):
            self._parts.extend(value)
        elif isinstance(value, Mapping | Set) and not _is_resource(value):
            self._unordered.append(value)
            self._parts.append(getattr(value, "default_factory", None))
        else:
            contents = self._contents_of_library_object(value)
            self._parts.append(contents)
            return kind.__qualname__
        return f"{kind.__qualname__} of {len(value)}"

    def _word_for_code(self, value: ModuleType | type | FunctionType) -> str:
        if isinstance(value, ModuleType):
            if self._reads.is_own(value.__name__):
                self.is_plain = False
                self._reads.follow_namespace(value)
            return value.__name__
        if isinstance(value, type):
            self.is_plain = False
            self._reads.follow_class(value)
        elif self._reads.is_own(value.__globals__.get("__name__")):
            code = self._reads.follow_function(value)
            if code is not None:
                self.is_plain = False
                return code
        else:
            self._parts.append(getattr(value, "__wrapped__", None))
            self._parts.append(dict(getattr(value, "registry", {})))  # of singledispatch
        return value.__qualname__

    def _contents_of_library_object(self, value: Any) -> object:
        """None for what is a tool and not data, such as a file, a lock or a logger."""
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, functools.cached_property):
            return value.func
        if isinstance(value, staticmethod | classmethod):
            return value.__func__
        if callable(value) and hasattr(value, "__wrapped__") and not isinstance(value, MethodType):
            return value.__wrapped__
        contents = self._data_in(value)
        if contents is not None:
            self.is_plain = False
        return contents

    def _data_in(self, value: Any) -> object:
        kind = type(value)
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, functools.partial | functools.partialmethod):
            return value.func, value.args, value.keywords
        if isinstance(value, argparse.Namespace):
            self._reads.follow_namespace(value)
            return None
        if isinstance(value, numbers.Number | enum.Enum | os.PathLike):
            return str(value)
        if hasattr(kind, "tolist"):
            return value.tolist()
        has_equality = any("__eq__" in vars(base) for base in kind.__mro__[:-1])
        is_data = isinstance(value, Sized) or callable(value) or has_equality
        if not is_data or _is_resource(value):
            return None
        try:
            reducer = copyreg.dispatch_table.get(kind)
            return reducer(value) if reducer else value.__reduce_ex__(4)
        except Exception:  # each library refuses to be pickled in its own way
            return None
