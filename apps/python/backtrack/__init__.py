"""Backtracking and constraint search, on the engine of the C++ framework.

A problem is any object with four methods:

    class Bits:
        def __init__(self, n): self.n, self.bits = n, []
        def candidates(self): return [0, 1]
        def apply(self, bit): self.bits.append(bit)
        def undo(self, bit): self.bits.pop()
        def is_complete(self): return len(self.bits) == self.n

    backtrack.count(Bits(10))   # 1024

Every call also takes a `backtrack.csp.Model`. `help(backtrack.Options)` lists the keywords.
"""

from . import _engine, csp, queens
from ._calls import (
    all_best,
    all_shortest,
    best,
    count,
    estimate,
    first,
    merge,
    nth,
    run,
    sample,
    shortest,
    solutions,
)
from ._check import Fault, Report, check
from ._checkpoints import ignore_in_checkpoints
from ._main import main
from ._options import Options
from ._pictures import Explorer, Trace, Tree, explore, trace, tree
from ._results import Estimate, Progress, Result, Statistics, Stopped
from ._views import Cell, Edge, Gauge, GraphView, Grid, Lesson, MoveFacts, NodeFacts, Step, Vertex

__version__ = _engine.version

__all__ = [
    "Cell",
    "Edge",
    "Estimate",
    "Explorer",
    "Fault",
    "Gauge",
    "GraphView",
    "Grid",
    "Lesson",
    "MoveFacts",
    "NodeFacts",
    "Options",
    "Progress",
    "Report",
    "Result",
    "Statistics",
    "Step",
    "Stopped",
    "Trace",
    "Tree",
    "Vertex",
    "all_best",
    "all_shortest",
    "best",
    "check",
    "count",
    "csp",
    "estimate",
    "explore",
    "first",
    "ignore_in_checkpoints",
    "main",
    "merge",
    "nth",
    "queens",
    "run",
    "sample",
    "shortest",
    "solutions",
    "trace",
    "tree",
]
