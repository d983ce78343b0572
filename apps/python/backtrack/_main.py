"""The shared command line, for a script."""

import inspect
import itertools
import os
import re
import sys
import typing
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from . import _engine
from ._check import Report, check_prepared
from ._checkpoints import ChangedProblem, Fingerprint
from ._prepared import Prepared, prepare
from ._progress import is_in_notebook
from ._text import for_people

_MODEL_OPTIONS = {
    "inference": "For a model: what to infer from an assignment: none, forward, arc, ac3",
    "variable-order": "For a model: which variable to assign next: input, mrv, mrv-degree",
    "value-order": "For a model: which value to try first: ascending, lcv",
}
_REFUSED_OPTIONS = {
    "--mpi": "a Python program has no --mpi; use --shard",
    "--why": "a Python program has no --why; call csp.why_unsolvable(model)",
}
_BAD_USAGE = 2
_TYPES = {"int": int, "float": float, "str": str}


def main(factory: Callable[..., object], argv: Sequence[str] | None = None) -> NoReturn:
    """Runs a script with the shared options of the `backtrack` program, except --mpi, and exits.

        if __name__ == "__main__":
            backtrack.main(Queens)      # python queens.py 8 --count --stats

    `factory` is a class, or a function that returns a problem or a model. Its parameters are the
    script's arguments. Each is read as its annotation says: int, float, str or, last, a list of
    them. Without one, whatever looks like a number is a number. Raise ValueError to refuse one.
    """
    if is_in_notebook():
        raise RuntimeError("main() is for scripts; in a notebook, call count() or the like")
    if not callable(factory):
        raise TypeError("main() takes the class itself, or a function that makes the problem")
    words = sys.argv[1:] if argv is None else argv
    program = _Program(factory, _checkpoint_in(words))
    for option in _REFUSED_OPTIONS.keys() & words:
        print(f"{program.name}: {_REFUSED_OPTIONS[option]}", file=sys.stderr)
        sys.exit(_BAD_USAGE)
    sys.stdout.flush()
    sys.exit(_engine.main(program, [os.fsencode(word) for word in (program.name, *words)]))


def _checkpoint_in(words: Sequence[str]) -> str | None:
    path = None
    for word, following in itertools.zip_longest(words, words[1:]):
        option, equals, value = word.partition("=")
        if option == "--checkpoint":
            path = value if equals else following
    return path


class _Parameter:
    def __init__(self, parameter: inspect.Parameter) -> None:
        self.name = parameter.name.upper()
        self.is_starred = parameter.kind is parameter.VAR_POSITIONAL
        self.is_optional = self.is_starred or parameter.default is not parameter.empty

        # An annotation may be a type or, under `from __future__ import annotations`, its text.
        annotation = parameter.annotation
        is_plain_type = isinstance(annotation, type) and not typing.get_args(annotation)
        words = re.findall(r"\w+", annotation.__name__ if is_plain_type else str(annotation))
        self.is_list = not self.is_starred and bool({"list", "List", "Sequence"} & set(words))
        self.type = next((_TYPES[word] for word in words if word in _TYPES), None)

    def may_be_size(self) -> bool:
        return self.type in (int, None) and not self.is_starred and not self.is_list

    def usage(self) -> str:
        word = f"{self.name}..." if self.is_starred or self.is_list else self.name
        return f"[{word}]" if self.is_optional else word

    def read(self, word: str) -> Any:
        if self.type is None:
            if re.fullmatch(r"[-+]?\d+", word):
                return int(word)
            return float(word) if re.fullmatch(r"[-+]?\d*\.\d+", word) else word
        try:
            return self.type(word)
        except ValueError:
            kind = "an integer" if self.type is int else "a number"
            raise _Program.UsageError(f"{self.name} must be {kind}, not {word!a}") from None


class _Program:
    """The engine reads the attributes, and calls the methods by name."""

    class UsageError(Exception):
        """The command line prints it without a traceback."""

    def __init__(self, factory: Callable[..., object], checkpoint: str | None) -> None:
        self._factory = factory
        self._checkpoint = checkpoint
        self._parameters = [
            _Parameter(parameter)
            for parameter in inspect.signature(factory).parameters.values()
            if parameter.kind not in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
        ]
        self.name = os.path.basename(sys.argv[0]).encode(errors="replace").decode()
        self.usage = " ".join(parameter.usage() for parameter in self._parameters)
        purpose = (factory.__doc__ or "A backtracking search").strip()
        self.summary = purpose.partition("\n")[0].rstrip(".")
        self.examples = [f"{self.usage} --{mode}".strip() for mode in ("first", "count", "check")]
        self.options = {} if isinstance(factory, type) else _MODEL_OPTIONS
        self.takes_size = bool(self._parameters) and self._parameters[0].may_be_size()

    def build(self, typed: list[bytes]) -> object:
        words = [os.fsdecode(word) for word in typed]
        wrong_number = self.UsageError(
            f"expected {self.usage or 'no argument'}, but got {len(words)}; see --help"
        )
        arguments: list[Any] = []
        for parameter in self._parameters:
            if not words and parameter.is_optional:
                break
            if not words:
                raise wrong_number
            if parameter.is_starred or parameter.is_list:
                rest = [parameter.read(word) for word in words]
                arguments += rest if parameter.is_starred else [rest]
                words = []
            else:
                arguments.append(parameter.read(words.pop(0)))
        if words:
            raise wrong_number
        try:
            return self._factory(*arguments)
        except ValueError as error:
            raise self.UsageError(for_people(error)) from error

    def prepare(self, problem: object, options: dict[str, str]) -> Prepared:
        if not options:
            return prepare(problem, {})
        try:
            return prepare(problem, {name.replace("-", "_"): options[name] for name in options})
        except (TypeError, ValueError) as error:
            raise self.UsageError(str(error)) from error

    def identify(self, prepared: Prepared) -> str:
        try:
            return Fingerprint(prepared).input_for(self._checkpoint)
        except ChangedProblem as error:
            raise self.UsageError(str(error)) from error

    @staticmethod
    def check(prepared: Prepared, seconds: float | None, nodes: int | None, seed: int) -> Report:
        settings = {"time_limit": seconds, "node_limit": nodes, "seed": seed}
        given = {name: value for name, value in settings.items() if value is not None}
        return check_prepared(prepared, given)
