"""A digest of each variable and helper that a problem's code can read, directly or not.

A digest holds no address and no order of a set, so it is the same in every process.
"""

import contextlib
import dataclasses
import datetime
import enum
import hashlib
import importlib
import importlib.util
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterable, Set
from types import CodeType, FunctionType, ModuleType

from ._code import Names, bytecode_of, is_library, source_of
from ._spelling import Spelling
from ._text import attributes_of

_DIGEST_BYTES = 6

# A float may be a clock's reading from an hour before this import, or a deadline within a year.
_HOUR = 3600
_YEAR = 365 * 24 * _HOUR
_TIME_AT_IMPORT = time.time()
_UPTIMES_AT_IMPORT = (time.monotonic(), time.perf_counter())
_CLOCKS = (time, time.time, time.monotonic, time.perf_counter, datetime, datetime.datetime)

# What these have done shows in the problem's attributes.
_CONSTRUCTORS = ("__init__", "__post_init__", "__new__")
_FOR_PEOPLE = ("__repr__", "__str__")

# The id of what holds it, and its name.
_Variable = tuple[int, str]


def _digest_of(words: Iterable[str]) -> str:
    joined = "\0".join(words).encode(errors="backslashreplace")
    return hashlib.blake2b(joined, digest_size=_DIGEST_BYTES).hexdigest()


def _is_clock_reading(value: object) -> bool:
    if isinstance(value, datetime.datetime):
        return value.microsecond != 0
    if not isinstance(value, float):
        return False
    if _TIME_AT_IMPORT - _HOUR < value < _TIME_AT_IMPORT + _YEAR:
        return True
    # An uptime may be as small as a constant of the problem, so more is asked of it.
    is_near = any(max(now - _HOUR, now / 2) < value < now + _YEAR for now in _UPTIMES_AT_IMPORT)
    return is_near and round(value, 3) != value


class Reads:
    """Follows names from the code that it is given. It never enters a library's code."""

    def __init__(self, ignored: Set[str]) -> None:
        self._ignored = ignored
        self._own_packages: set[str] = set()
        self._known_code: set[CodeType] = set()
        self._seen: dict[_Variable, object] = {}
        self._waiting: deque[tuple[_Variable, object, bool]] = deque()
        self._namespaces: list[object] = []
        self._attributes: set[str] = set()
        self._counted: set[_Variable] = set()
        self._assigned: set[_Variable] = set()

    def add_problem(self, problem: object, known: Iterable[CodeType], unread: Set[str]) -> None:
        """Leaves out the members `unread`, and what the problem's identity holds already.

        That is its plain data, and the source of the code that is `known`.
        """
        self._known_code = {code for code in known if source_of(code) is not None}
        self._own_packages.add(type(problem).__module__.partition(".")[0])
        for base in type(problem).__mro__:
            self._add_class(base, {*unread, *_CONSTRUCTORS}, is_problem=True)
        for name, value in sorted(attributes_of(problem).items()):
            self.add_variable(problem, name, value, unless_plain=True)

    def add_variable(
        self, owner: object, name: str, value: object, unless_plain: bool = False
    ) -> None:
        if name not in self._ignored and self._is_new(owner, name):
            self._waiting.append(((id(owner), name), value, unless_plain))

    def digests(self) -> dict[str, str]:
        """By name. Variables of the same name share a digest."""
        found = {}
        while self._waiting:
            variable, value, unless_plain = self._waiting.popleft()
            spelling = Spelling(self, value)
            if not (unless_plain and spelling.is_plain):
                found[variable] = _digest_of(spelling.words)
            if not self._waiting:
                self._add_named_attributes()
        # No `undo` restores a number that only grows, so the tree cannot depend on it.
        counters = self._counted - self._assigned
        by_name = defaultdict(list)
        for (owner, name), digest in found.items():
            if (owner, name) not in counters:
                by_name[name].append(digest)
        return {name: _digest_of(by_name[name]) for name in sorted(by_name)}

    def is_own(self, module: str | None) -> bool:
        module = module or ""
        if module.partition(".")[0] in self._own_packages:
            return True
        return not is_library(module, getattr(sys.modules.get(module), "__file__", None))

    def follow_function(self, function: FunctionType) -> str | None:
        """Returns its code as text, unless that is known."""
        code = function.__code__
        if self._is_new(function):
            self._add_variables_of(function)
        if code in self._known_code:
            return None
        return source_of(code) or bytecode_of(code)

    def follow_class(self, kind: type) -> None:
        for base in kind.__mro__:
            self._add_class(base, set(), is_problem=False)

    def follow_namespace(self, namespace: object) -> None:
        """Of a module or of a script's arguments, only the attributes that are named count."""
        if self._is_new(namespace):
            self._namespaces.append(namespace)

    def _is_new(self, owner: object, name: str = "") -> bool:
        is_new = (id(owner), name) not in self._seen
        self._seen[id(owner), name] = owner  # kept, so that no other object gets its id
        return is_new

    def _add_named_attributes(self) -> None:
        for namespace in self._namespaces:
            variables = vars(namespace)
            for name in sorted(self._attributes & variables.keys()):
                if not name.startswith("__"):
                    self.add_variable(variables, name, variables[name])

    def _add_class(self, kind: type, unread: Set[str], is_problem: bool) -> None:
        if not self.is_own(kind.__module__) or not self._is_new(kind):
            return
        has_generated_methods = dataclasses.is_dataclass(kind) or issubclass(kind, tuple)
        members = []
        for name, value in sorted(vars(kind).items()):
            if name in unread or name in _FOR_PEOPLE or name == "_abc_impl":
                continue
            if name.startswith("__"):
                code = getattr(getattr(value, "__func__", value), "__code__", None)
                if code is None or (has_generated_methods and code.co_filename == "<string>"):
                    continue
            elif name.startswith("_") and name.endswith("_") and issubclass(kind, enum.Enum):
                continue
            self.add_variable(kind, name, value, unless_plain=is_problem)
            members.append(name)
        if not is_problem:
            self.add_variable(members, kind.__name__, members)

    def _add_variables_of(self, function: FunctionType) -> None:
        code = function.__code__
        names = Names(code)
        self._attributes |= names.attributes

        variables: list[tuple[object, str, object]] = []
        module = function.__globals__
        for name in sorted(names.globals & module.keys()):
            if not name.startswith("__"):
                variables.append((module, name, module[name]))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with contextlib.suppress(ValueError):  # it has no value yet
                variables.append((cell, name, cell.cell_contents))
        parameters = code.co_varnames[: code.co_argcount]
        defaults = dict(zip(parameters[::-1], (function.__defaults__ or ())[::-1], strict=False))
        for name, value in (defaults | (function.__kwdefaults__ or {}) | vars(function)).items():
            variables.append((function, name, value))

        reads_clock = any(value is clock for _, _, value in variables for clock in _CLOCKS)
        for owner, name, value in variables:
            if name in names.counted:
                self._counted.add((id(owner), name))
            if name in names.assigned:
                self._assigned.add((id(owner), name))
            if name != "__class__" and not (reads_clock and _is_clock_reading(value)):
                is_link = isinstance(value, ModuleType) or name == "__wrapped__"
                self.add_variable(owner, name, value, unless_plain=is_link)
        for name in sorted(names.imports):
            self._follow_import(name, module.get("__package__"))

    def _follow_import(self, name: str, package: str | None) -> None:
        """A function that imports a module of the user's may not have run yet."""
        with contextlib.suppress(ImportError, ValueError):
            name = importlib.util.resolve_name(name, package)
            top = name.partition(".")[0]
            found = importlib.util.find_spec(top)
            if found and (top in self._own_packages or not is_library(top, found.origin)):
                self.follow_namespace(importlib.import_module(name))
                self.follow_namespace(sys.modules[top])
