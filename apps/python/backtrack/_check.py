"""The checker's door. The engine finds a broken law, and this names the attributes behind it."""

import contextlib
import copy
import math
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, Unpack

from . import _engine
from ._adapter import Adapter
from ._members import in_python_words, unused_names
from ._options import FOR_CHECKING, Options, settings_of
from ._prepared import Prepared, PreparedObject, prepare
from ._text import attributes_of, state_of

# In the order of the engine's enumeration.
_KINDS = (
    "undo",
    "varying_members",
    "shared_state",
    "repeated_solution",
    "bound",
    "endless_path",
    "state_key",
    "resources",
    "moves_left",
    "require_better_than",
    "conflicts",
)
_FAULTS_OF_STATE = _KINDS[:3]

# Without a fault to explain, the attributes get only a short look.
_BRIEF_LOOK = {"node_limit": 1000, "time_limit": 0.5}
_USUAL_SECONDS = 5

_NAMES_FOR_ALLOWS = {"is_valid", "is_safe", "is_legal", "is_allowed", "can_place", "valid", "safe"}


class Fault(NamedTuple):
    """A broken law, with the moves that lead to it, and the attribute at fault if one is known."""

    kind: str
    path: list[str]
    explanation: str
    attribute: str | None = None


class Report(NamedTuple):
    """What `check` has found. It is true when no law is broken."""

    faults: list[Fault]
    warnings: list[str]
    optional_members: list[str]
    nodes: int
    depth: int
    covers_whole_tree: bool

    def __bool__(self) -> bool:
        return not self.faults

    def __repr__(self) -> str:
        lines = [] if self.faults else ["No fault found."]
        for fault in self.faults:
            lines.append(f"Fault: {fault.explanation}")
            lines.append(f"Moves from the root: {' > '.join(fault.path) or 'none'}")
        lines += [f"Warning: {warning}" for warning in self.warnings]
        extent = "the whole tree" if self.covers_whole_tree else "part of the tree"
        nodes = "1 node" if self.nodes == 1 else f"{self.nodes} nodes"
        lines.append(f"Checked {nodes}, to depth {self.depth}: {extent}.")
        lines.append(f"Optional members: {', '.join(self.optional_members) or 'none'}")
        return "\n".join(lines)


def check(problem: object, **options: Unpack[Options]) -> Report:
    """Tests a problem against the laws, on up to 100,000 nodes and for about 5 s.

    Above all, `undo` must restore whatever the other members can see.
    """
    settings = settings_of("check", options, FOR_CHECKING)
    return check_prepared(prepare(problem, settings), settings)


def check_prepared(prepared: Prepared, settings: dict[str, Any]) -> Report:
    if not isinstance(prepared, PreparedObject):
        return _report_on(prepared.subject, settings)
    with _keeping_class_data(prepared.adapter.problem):
        report = _report_on(prepared.subject, settings)

    # An attribute that differs breaks no law while no member can see it, as a counter of calls.
    if report:
        for fault in _unrestored_attributes(prepared, {**settings, **_BRIEF_LOOK}):
            path = " > ".join(fault.path) or "none"
            report.warnings.append(f"{fault.explanation} No member showed it. Moves: {path}")
    elif report.faults[0].kind in _FAULTS_OF_STATE:
        enough = {"node_limit": max(2 * report.nodes, _BRIEF_LOOK["node_limit"])}
        report.faults[:0] = _unrestored_attributes(prepared, {**enough, **settings})
    if any(map(_is_rounding, report.faults)):
        report.warnings.append(
            "subtracting a float does not quite take back adding it. Return the old value from "
            "apply(), and restore it in undo(self, move, saved)."
        )
    report.warnings.extend(_likely_mistakes(prepared))
    return report


@contextlib.contextmanager
def _keeping_class_data(problem: object) -> Iterator[None]:
    """The checker stops where it finds a fault, with its moves still made in whatever is shared."""
    own = attributes_of(problem)
    shared = [value for name, value in state_of(problem).items() if name not in own]
    saved = [(value, copy.copy(value)) for value in shared if type(value) in (list, set, dict)]
    try:
        yield
    finally:
        for value, contents in saved:
            refill = value.extend if isinstance(value, list) else value.update
            value.clear()
            refill(contents)


def _report_on(subject: _engine.Subject, settings: dict[str, Any]) -> Report:
    raw_faults, raw_warnings, members, nodes, depth, covers_all = _engine.check(subject, settings)
    faults = [Fault(_KINDS[kind], path, in_python_words(why)) for kind, path, why in raw_faults]
    warnings = list(map(in_python_words, raw_warnings))
    return Report(faults, warnings, list(map(in_python_words, members)), nodes, depth, covers_all)


def _unrestored_attributes(prepared: PreparedObject, settings: dict[str, Any]) -> list[Fault]:
    """Checks again with the attributes in view, and leaves out each one that is found."""
    problem = prepared.adapter.problem
    watched = list(state_of(problem))
    faults = []
    end = time.monotonic() + settings.get("time_limit", _USUAL_SECONDS)
    while watched and time.monotonic() < end:
        subject = _engine.problem(Adapter(problem, prepared.members, watched))
        limits = {**settings, "time_limit": max(0, end - time.monotonic())}
        with _keeping_class_data(problem):
            found = _report_on(subject, limits).faults
        named = [name for name in watched if found and f"self.{name} is " in found[0].explanation]
        if not named:
            break
        faults.append(found[0]._replace(attribute=named[0]))
        watched.remove(named[0])
    return faults


def _is_rounding(fault: Fault) -> bool:
    number = r"(-?\d+(?:\.\d+)?(?:e[-+]\d+)?)"
    match = re.search(rf" is {number}, but it was {number}\.$", fault.explanation)
    return match is not None and math.isclose(float(match[1]), float(match[2]), abs_tol=1e-9)


def _likely_mistakes(prepared: PreparedObject) -> list[str]:
    members = prepared.members
    warnings = []
    if "cost" in members and "state_key" in members and "cost_so_far" not in members:
        warnings.append(
            "best() searches a state again each time that it is reached, since there is no "
            "cost_so_far() to tell which way there is better."
        )
    if "allows" not in members:
        for name in sorted(_NAMES_FOR_ALLOWS.intersection(unused_names(prepared.adapter.problem))):
            warnings.append(f"{name}() is never used. Is it meant to be allows()?")
    return warnings
