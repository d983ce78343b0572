"""Whatever a call is given, made ready for the engine."""

import contextlib
import inspect
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from . import _engine
from ._adapter import Adapter
from ._members import Members, functions_of, in_python_words
from ._options import FOR_MODELS, ORDERS, SHUFFLING_ORDERS
from ._reads import Reads
from ._text import spelled, state_of


class Prepared:
    """The engine's subject, and how to read its answers. It holds its own copy of the problem."""

    subject: _engine.Subject
    name: str
    strategy = "search"
    has_cost = False
    only_counts = False
    counts_checks = False
    makes_random_choices = False

    def identity(self) -> str:
        """Text that differs if the tree does, so that no other search resumes its checkpoint.

        Stored files hold its checksum, so it must stay as it is from release to release.
        """
        raise NotImplementedError

    def add_code(self, reads: Reads) -> None:
        """Adds the user's functions. What they read is compared beside `identity`."""

    def solution(self, raw: Any) -> Any:
        return raw

    def cost(self, raw: Any) -> Any:
        return raw

    def cost_to_beat(self, cost: Any) -> Any:
        return cost


class Preparable:
    """The base of what is searched in C++."""

    def _prepare(self, settings: dict[str, Any]) -> Prepared:
        raise NotImplementedError


class PreparedObject(Prepared):
    # A change to these cannot change the tree.
    _ONLY_FOR_PICTURES = ("describe", "explain", "view", "node_facts", "move_facts")
    _LEVELS_IN_IDENTITY = 8

    def __init__(self, problem: object) -> None:
        self.members = Members(problem)
        self.adapter = Adapter(problem, self.members)
        self.subject = _engine.problem(self.adapter)
        self.name = type(problem).__name__
        self.has_cost = "cost" in self.members
        self.only_counts = "multiplicity" in self.members
        self.counts_checks = "checks_of" in self.members or "checks_here" in self.members

    def identity(self) -> str:
        problem = self.adapter.problem
        parts = [f"{name}={spelled(value)}" for name, value in state_of(problem).items()]
        parts += map(_source_of, self._methods())
        return "\n".join([*sorted(parts), *self.members.flags, *self._first_path()])

    def add_code(self, reads: Reads) -> None:
        known = [method.__code__ for method in self._methods()]
        reads.add_problem(self.adapter.problem, known, set(self._ONLY_FOR_PICTURES))

    def _methods(self) -> Iterator[FunctionType]:
        for name, function in functions_of(type(self.adapter.problem)):
            if name not in self._ONLY_FOR_PICTURES and not name.startswith("__"):
                yield function

    def _first_path(self) -> list[str]:
        """The moves near the root, which show a change in a global or in the order of a set."""
        walker = self.adapter.copy()
        levels: list[str] = []
        made = []
        while len(levels) < self._LEVELS_IN_IDENTITY and not walker.is_complete():
            moves = walker.allowed()
            levels.append(spelled(moves))
            if not moves:
                break
            made.append((moves[0], walker.problem.apply(moves[0])))
        for move, saved in reversed(made):
            walker.problem.undo(*((move, saved) if walker.undo_takes_saved else (move,)))
        return levels


def _source_of(function: Any) -> str:
    try:
        return ascii(inspect.getsource(function))
    except OSError:
        code = function.__code__
        constants = [constant for constant in code.co_consts if not inspect.iscode(constant)]
        return f"{code.co_code.hex()} {code.co_names} {spelled(constants)}"


def identity_of_function(function: Any) -> str:
    if not inspect.isfunction(function):
        return spelled(function)
    captured = [cell.cell_contents for cell in function.__closure__ or ()]
    return f"{_source_of(function)} {spelled(function.__defaults__)} {spelled(captured)}"


def prepare(problem: object, settings: dict[str, Any]) -> Prepared:
    """Also settles the threads and the cost to beat in `settings`."""
    if isinstance(problem, Preparable):
        prepared = problem._prepare(settings)
    else:
        refuse_model_options(settings)
        prepared = PreparedObject(problem)

    if settings.get("counts_checks") and not prepared.counts_checks:
        raise TypeError(
            "counts_checks= needs a method checks_of(self, move), or a model with inference= "
            '"none", "forward" or "ac3"'
        )
    if prepared.subject.uses_interpreter:
        if settings.get("threads", 1) > 1:
            raise ValueError("Python code runs on one thread; use shard= to count on more cores")
    elif not settings.get("backtracking"):  # a thread cannot jump over what another has searched
        settings.setdefault("threads", _engine.default_threads())
    if "better_than" in settings:
        settings["better_than"] = prepared.cost_to_beat(settings["better_than"])
    return prepared


def refuse_idle_seed(prepared: Prepared, settings: dict[str, Any]) -> None:
    """For a call that draws no lots itself."""
    shuffles = ORDERS[settings.get("order", 0)] in SHUFFLING_ORDERS
    if "seed" in settings and not shuffles and not prepared.makes_random_choices:
        raise TypeError('this search makes no random choices, so seed= needs order="restarts"')


def refuse_model_options(settings: dict[str, Any]) -> None:
    for name in sorted(FOR_MODELS & settings.keys()):
        raise TypeError(f"{name}= needs a backtrack.csp.Model")


@contextlib.contextmanager
def python_wording() -> Iterator[None]:
    """Rewords a refusal by the engine, and leaves alone what a member has raised."""
    try:
        yield
    except ValueError as error:
        # The first two frames are this one and the caller's.
        frames = len(inspect.getinnerframes(error.__traceback__, 0)) if error.__traceback__ else 0
        if frames <= 2 and len(error.args) == 1:
            error.args = (in_python_words(str(error)),)
        raise
