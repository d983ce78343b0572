"""N-Queens by the C++ strategies, on every core.

    queens.count(16)                        # 14772512
    queens.first(8, place=[(3, 1)])         # a queen is given in row 3, column 1

A solution is a list with the column of each row's queen. Rows and columns count from 0. A square is
a pair (row, column), or chess notation: "b4" is (3, 1). `place=` gives queens, and `block=` keeps
queens off squares.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Unpack

from . import _calls, _engine
from ._arguments import flag, integer, pair, shown
from ._options import FOR_RESUMING, Options, settings_of
from ._prepared import Preparable, Prepared, refuse_model_options
from ._progress import reporting
from ._results import result_of, value_of

__all__ = ["Board", "count", "first", "solutions"]

Square = tuple[int, int] | str

# The largest boards of each strategy.
_MOST_FOR_SPLIT = 28
_MOST_FOR_BITMASK = 32
_MOST_FOR_MRV = 20_000
_MOST = 10_000_000

# The program chooses its strategies at the same sizes.
_LEAST_FOR_SPLIT = 13
_MOST_FOR_BITMASK_WITH_GIVENS = 16
_MOST_FOR_MRV_ALONE = 100

# These are all that local search heeds.
_FOR_COMPLETING = {"time_limit", "node_limit", "seed", "threads", "progress"}


def _squares(name: str, squares: Iterable[Square], n: int) -> list[tuple[int, int]]:
    if isinstance(squares, str) or not isinstance(squares, Iterable):
        raise TypeError(f"{name}= takes a list of squares, not {shown(squares)}")
    pairs = []
    for square in squares:
        if isinstance(square, str):
            match = re.fullmatch(r"([a-z])([0-9]+)", square.lower())
            if not match:
                raise ValueError(f'a square in chess notation is like "b4", not {square!r}')
            row, column = int(match[2]) - 1, ord(match[1]) - ord("a")
        else:
            row, column = pair(f"each square of {name}=", square)
        pairs.append((integer("a row", row, 0, n - 1), integer("a column", column, 0, n - 1)))
    return pairs


class _PreparedBoard(Prepared):
    def __init__(self, board: _engine.Board, n: int, strategy: str, on_gpu: bool) -> None:
        self._board = board
        self.subject = board.subject_on_gpu() if on_gpu else board.subject(strategy)
        self.name = f"{n} queens"
        self.strategy = strategy

    def identity(self) -> str:
        return self._board.identity()


class Board(Preparable):
    """A board as a problem for any call, as in `backtrack.sample(queens.Board(12), 5)`."""

    def __init__(self, n: int, *, place: Iterable[Square] = (), block: Iterable[Square] = ()):
        self._n = integer("n", n, 0, _MOST)
        placed, blocked = _squares("place", place, self._n), _squares("block", block, self._n)
        self._is_empty = not placed and not blocked
        self._board = _engine.Board(self._n, placed, blocked)
        most_for_bitmask = _MOST_FOR_BITMASK if self._is_empty else _MOST_FOR_BITMASK_WITH_GIVENS
        self._strategy = "bitmask" if self._n <= most_for_bitmask else "mrv"
        self._on_gpu = False

    def _prepare(self, settings: dict[str, Any]) -> Prepared:
        refuse_model_options(settings)
        if self._n > _MOST_FOR_MRV:
            raise ValueError(f"a search takes n up to {_MOST_FOR_MRV}; queens.first takes more")
        return _PreparedBoard(self._board, self._n, self._strategy, self._on_gpu)

    def _is_hopeless(self, options: Options) -> bool:
        """Whether a glance shows what a search might take ages to prove. A checkpoint must be of
        a search, so that it can be merged."""
        is_worth_a_glance = not self._is_empty and self._n >= _LEAST_FOR_SPLIT
        return is_worth_a_glance and not options.get("checkpoint") and self._board.has_obstacle()


def _count_on_gpu(board: Board, options: Options) -> int:
    if board._n > _MOST_FOR_SPLIT:
        raise ValueError(f"gpu= takes n up to {_MOST_FOR_SPLIT}")
    if options.get("solution_limit") is not None:
        raise ValueError("gpu= counts many solutions at a time, so it takes no solution_limit=")
    board._strategy = "split"
    board._on_gpu = True
    return _calls.count(board, **options)


def count(
    n: int,
    *,
    place: Iterable[Square] = (),
    block: Iterable[Square] = (),
    gpu: bool = False,
    **options: Unpack[Options],
) -> int:
    """The number of solutions. An empty board may have n up to 28.

    `gpu=True` counts any board of up to that size on an NVIDIA GPU, in a build with CUDA.
    """
    board = Board(n, place=place, block=block)
    if flag("gpu", gpu):
        return _count_on_gpu(board, options)
    if board._is_empty and n > _MOST_FOR_SPLIT:
        raise ValueError(f"a count takes n up to {_MOST_FOR_SPLIT}; try estimate(queens.Board(n))")
    if board._is_hopeless(options):
        settings_of("count", options, FOR_RESUMING | {"shard", "solution_limit"})
        return 0
    # The split counts many solutions at a time, and so could pass a limit on them.
    if options.get("solution_limit") is None and n <= _MOST_FOR_MRV:
        if not board._is_empty:
            board._strategy = board._board.fastest_counter()
        elif n >= _LEAST_FOR_SPLIT:
            board._strategy = "split"
    return _calls.count(board, **options)


def solutions(
    n: int,
    *,
    place: Iterable[Square] = (),
    block: Iterable[Square] = (),
    **options: Unpack[Options],
) -> Iterator[list[int]]:
    """The solutions, searched for as you read them."""
    board = Board(n, place=place, block=block)
    listing = _calls.solutions(board, **options)
    return iter(()) if board._is_hopeless(options) else listing


def first(
    n: int,
    *,
    place: Iterable[Square] = (),
    block: Iterable[Square] = (),
    **options: Unpack[Options],
) -> list[int] | None:
    """One solution, or None if there is none, for n up to ten million.

    Past n = 32 an empty board gets it from a formula, and past 100 any other from local search.
    """
    board = Board(n, place=place, block=block)
    settings = settings_of("first", options, FOR_RESUMING)
    solution: list[int] | None
    if board._is_hopeless(options):
        return None
    if settings.keys() <= _FOR_COMPLETING and board._is_empty and n > _MOST_FOR_BITMASK:
        return _engine.construct_queens(n)
    if settings.keys() <= _FOR_COMPLETING and n > _MOST_FOR_MRV_ALONE:
        settings.setdefault("threads", _engine.default_threads())
        with reporting(settings) as given:
            outcome = board._board.complete(given)
        solution = value_of(result_of(outcome, outcome["solution"]))
    else:
        solution = _calls.first(board, **options)
    return solution
