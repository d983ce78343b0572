"""What the optional members return, and the checked, plain form in which the engine takes it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ._arguments import choice, flag, integer, pair, real, shown, text
from ._text import for_people

MARKS = ("none", "placed", "given", "excluded", "blocked", "conflict", "deduced", "current")

_MOST_CELLS = 1_000_000


class Cell(NamedTuple):
    """The mark is "none", "placed", "given", "excluded", "blocked", "conflict", "deduced" or
    "current"."""

    text: str = ""
    mark: str = "none"


class Edge(NamedTuple):
    """A line between two vertices, by their indices, or between two cells, by (row, column).
    An arrow has its head at the end."""

    start: int | tuple[int, int]
    end: int | tuple[int, int]
    mark: str = "none"
    text: str = ""
    is_arrow: bool = False


class Gauge(NamedTuple):
    """A bar under the picture, filled to a share from 0 to 1."""

    text: str
    share: float


class Vertex(NamedTuple):
    """Colors count from 1. A place is (x, y), and counts if every vertex has one."""

    name: str
    mark: str = "none"
    color: int = 0
    note: str = ""
    place: tuple[float, float] | None = None


class GraphView(NamedTuple):
    """What `view()` returns to be drawn as a graph. A plain name or pair will do for a part."""

    vertices: Sequence[Vertex | str]
    edges: Sequence[Edge | tuple[int, int]] = ()
    gauges: Sequence[Gauge] = ()


class Grid:
    """What `view()` returns to be drawn as a board.

    board = Grid(8, 8, checkered=True)
    board[row, column] = "Q"                     # short for Cell("Q", "placed")
    board[0, 0] = Cell("", "blocked")
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        *,
        checkered: bool = False,
        box_size: int = 0,
        row_names: Iterable[str] = (),
        column_names: Iterable[str] = (),
        edges: Iterable[Edge] = (),
        gauges: Iterable[Gauge] = (),
    ) -> None:
        self._rows = integer("rows", rows, 0, _MOST_CELLS)
        self._columns = integer("columns", columns, 0, _MOST_CELLS // max(self._rows, 1))
        self._cells: dict[int, Cell] = {}
        self.checkered = checkered
        self.box_size = box_size
        self.row_names = list(row_names)
        self.column_names = list(column_names)
        self.edges = list(edges)
        self.gauges = list(gauges)

    def _index(self, place: object) -> int:
        row, column = pair("a cell of a Grid", place)
        row = integer("the row", row, 0, self._rows - 1)
        return row * self._columns + integer("the column", column, 0, self._columns - 1)

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        return self._cells.get(self._index(place), Cell())

    def __setitem__(self, place: tuple[int, int], value: object) -> None:
        if not isinstance(value, Cell):
            value = Cell() if value is None else Cell(for_people(value), "placed")
        self._cells[self._index(place)] = value

    def _parts(self) -> dict[str, Any]:
        cells = sorted(self._cells.items())
        return {
            "rows": self._rows,
            "columns": self._columns,
            "cells": [(index, for_people(cell.text), _mark(cell.mark)) for index, cell in cells],
            "checkered": flag("checkered", self.checkered),
            "box_size": integer("box_size", self.box_size),
            "row_names": _names("row_names", self.row_names, self._rows),
            "column_names": _names("column_names", self.column_names, self._columns),
            "edges": [_edge(edge, self._index) for edge in self.edges],
            "gauges": [_gauge(gauge) for gauge in self.gauges],
        }


class MoveFacts(NamedTuple):
    """A move's short name, its cell, and the cell that makes `allows` reject it."""

    name: str = ""
    cell: tuple[int, int] | None = None
    conflict: tuple[int, int] | None = None


class Step(NamedTuple):
    """One inference: its reason, what it removes and from which cells, and what waits after it."""

    reason: str = ""
    loss: str = ""
    cells: Sequence[tuple[int, int]] = ()
    queue: str | None = None


class NodeFacts(NamedTuple):
    """What was inferred on the way into a node, and why it is a dead end. The note is said after
    the move, the key tells what `state_key()` stands for, and the root's goal is the board to be
    reached."""

    steps: Sequence[Step] = ()
    failure: str = ""
    note: str = ""
    key: str = ""
    goal: Grid | Sequence[Sequence[object]] | None = None


class Lesson(NamedTuple):
    """What a problem carries into the next round: its own lists of natural numbers, the dead ends
    of each culprit, and the nodes after which that round ends."""

    notes: Sequence[Sequence[int]] = ()
    weights: Mapping[int, int] = {}
    budget: int | None = None


def _mark(mark: object) -> int:
    return choice("a mark", mark, MARKS)


def _names(what: str, names: Sequence[object], wanted: int) -> list[str]:
    if len(names) not in (0, wanted):
        raise ValueError(f"{what} must have {wanted} names, not {len(names)}")
    return [for_people(name) for name in names]


def _edge(given: Any, index_of: Any) -> tuple[int, int, int, str, bool]:
    edge = Edge(*given)
    ends = index_of(edge.start), index_of(edge.end)
    return *ends, _mark(edge.mark), for_people(edge.text), flag("is_arrow", edge.is_arrow)


def _gauge(given: Any) -> tuple[str, float]:
    label, share = pair("a gauge", given)
    return for_people(label), min(max(real("a gauge's share", share), 0), 1)


def _vertex(given: object) -> tuple[Any, ...]:
    vertex = given if isinstance(given, Vertex) else Vertex(for_people(given))
    place = None
    if vertex.place is not None:
        place = [real("a coordinate", number) for number in pair("a place", vertex.place)]
        if not all(map(math.isfinite, place)):
            raise ValueError(f"a place must be finite, not {shown(vertex.place)}")
    color = integer("a color", vertex.color, 0, _MOST_CELLS)
    return for_people(vertex.name), _mark(vertex.mark), color, for_people(vertex.note), place


def _position(place: object) -> tuple[int, int] | None:
    if place is None:
        return None
    row, column = pair("a cell", place)
    return integer("a row", row, 0, _MOST_CELLS), integer("a column", column, 0, _MOST_CELLS)


def _require(member: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{member}() must return a backtrack.{kind.__name__}, not {shown(value)}")


def _grid_of_rows(rows: Sequence[Sequence[object]]) -> Grid:
    grid = Grid(len(rows), max(map(len, rows), default=0))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            grid[row, column] = None if cell in ("", " ", ".") else cell
    return grid


def view_parts(view: Any) -> str | dict[str, Any]:
    if isinstance(view, str):
        return text("view()", view)
    if isinstance(view, Grid):
        return view._parts()
    if isinstance(view, GraphView):
        vertices = [_vertex(vertex) for vertex in view.vertices]

        def index_of(end: object) -> int:
            return integer("the end of an edge", end, 0, len(vertices) - 1)

        edges = [_edge(edge, index_of) for edge in view.edges]
        return {"vertices": vertices, "edges": edges, "gauges": list(map(_gauge, view.gauges))}
    if isinstance(view, list | tuple) and all(isinstance(row, Sequence) for row in view):
        return _grid_of_rows(view)._parts()
    raise TypeError(
        f"view() must return a str, a list of rows, a Grid or a GraphView, not {shown(view)}"
    )


def _goal_parts(goal: object) -> dict[str, Any]:
    if isinstance(goal, Grid):
        return goal._parts()
    if isinstance(goal, list | tuple) and all(isinstance(row, Sequence) for row in goal):
        return _grid_of_rows(goal)._parts()
    raise TypeError(f"a goal must be a list of rows or a Grid, not {shown(goal)}")


def move_facts_parts(facts: MoveFacts) -> tuple[Any, ...]:
    _require("move_facts", facts, MoveFacts)
    return text("a move's name", facts.name), _position(facts.cell), _position(facts.conflict)


def node_facts_parts(facts: NodeFacts) -> tuple[Any, ...]:
    _require("node_facts", facts, NodeFacts)
    steps = []
    for reason, loss, places, queue in (Step(*step) for step in facts.steps):
        cells = [_position(pair("a cell", place)) for place in places]
        waiting = None if queue is None else text("a queue", queue)
        steps.append((text("a reason", reason), text("a loss", loss), cells, waiting))
    words = text("a failure", facts.failure), text("a note", facts.note), text("a key", facts.key)
    return steps, *words, None if facts.goal is None else _goal_parts(facts.goal)


def lesson_parts(lesson: Lesson) -> tuple[Any, ...]:
    _require("lesson_learned", lesson, Lesson)
    notes = [[integer("a note", number) for number in note] for note in lesson.notes]
    weights = {integer("a culprit", a): integer("a weight", b) for a, b in lesson.weights.items()}
    return notes, weights, None if lesson.budget is None else integer("a budget", lesson.budget, 1)
