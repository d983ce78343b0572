"""The Python package beside its rivals: ./run benchmarks python [ROUNDS]

Each job is timed in turn with its rival, by the processor time of all its threads. The result is
the median of their ratios. The third rival is python-constraint, and is skipped if it is missing.
"""

import functools
import importlib.util
import os
import statistics
import subprocess
import sys
import time

import backtrack as bt
from backtrack import csp


class Queens:
    """Its members are as quick as Python allows, so that the engine's share is at its largest."""

    def __init__(self, n):
        self.n = n
        self.row = 0
        self.columns = [False] * n
        self.rising = [False] * (2 * n)
        self.falling = [False] * (2 * n)

    def candidates(self):
        return range(self.n)

    def allows(self, column):
        row = self.row
        return not (self.columns[column] or self.rising[row + column] or self.falling[row - column])

    def apply(self, column):
        row = self.row
        self.columns[column] = self.rising[row + column] = self.falling[row - column] = True
        self.row += 1

    def undo(self, column):
        self.row -= 1
        row = self.row
        self.columns[column] = self.rising[row + column] = self.falling[row - column] = False

    def is_complete(self):
        return self.row == self.n


class ScanningQueens:
    """The class of the manual."""

    def __init__(self, n):
        self.n = n
        self.columns = []

    def candidates(self):
        return range(self.n)

    def allows(self, column):
        row = len(self.columns)
        return all(column != c and abs(column - c) != row - r for r, c in enumerate(self.columns))

    def apply(self, column):
        self.columns.append(column)

    def undo(self, column):
        self.columns.pop()

    def is_complete(self):
        return len(self.columns) == self.n


def recursion(problem):
    if problem.is_complete():
        return 1
    total = 0
    for move in problem.candidates():
        if problem.allows(move):
            problem.apply(move)
            total += recursion(problem)
            problem.undo(move)
    return total


class Dice:
    """The ways for so many dice to show a total."""

    def __init__(self, dice, total):
        self.dice = dice
        self.total = total

    def candidates(self):
        return range(1, min(6, self.total) + 1) if self.dice > 0 else ()

    def apply(self, face):
        self.dice -= 1
        self.total -= face

    def undo(self, face):
        self.dice += 1
        self.total += face

    def is_complete(self):
        return self.dice == 0 and self.total == 0

    def state_key(self):
        return self.dice, self.total


def cached_members(problem):
    @functools.cache
    def ways(_key):
        if problem.is_complete():
            return 1
        total = 0
        for move in problem.candidates():
            problem.apply(move)
            total += ways(problem.state_key())
            problem.undo(move)
        return total

    return ways(problem.state_key())


def cached_function(all_dice, whole_total):
    @functools.cache
    def ways(dice, total):
        if dice == 0:
            return 1 if total == 0 else 0
        found = 0
        for face in range(1, min(6, total) + 1):
            found += ways(dice - 1, total - face)
        return found

    return ways(all_dice, whole_total)


def model_solutions(n):
    model = csp.Model()
    rows = model.variables("row", n, 0, n - 1)
    for slope in (0, 1, -1):
        model.require(csp.all_different(x + slope * i for i, x in enumerate(rows)))
    return len([solution[rows] for solution in bt.solutions(model, threads=1)])


def python_constraint_solutions(n):
    import constraint

    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    problem.addConstraint(constraint.AllDifferentConstraint())
    for i in range(n):
        for j in range(i):
            problem.addConstraint(lambda a, b, apart=i - j: abs(a - b) != apart, (i, j))
    return len(problem.getSolutions())


def timed(job):
    start = time.process_time()
    answer = job()
    return time.process_time() - start, answer


def compare(name, job, rival_name, rival, rounds):
    times, ratios = [], []
    for _ in range(rounds):
        seconds, answer = timed(job)
        rivals_seconds, rivals_answer = timed(rival)
        if answer != rivals_answer:
            sys.exit(f"{name}: {answer} is not {rivals_answer}")
        times.append(seconds)
        ratios.append(seconds / rivals_seconds)
    seconds, ratio = statistics.median(times), statistics.median(ratios)
    print(f"{name:<44} {seconds:8.3g} {ratio:7.3g}  {rival_name}", flush=True)


def import_seconds():
    script = (
        "import time; t = time.process_time(); import backtrack; print(time.process_time() - t)"
    )
    # An installed package has its bytecode at hand.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", script], env=environment))


def main(rounds):
    print(f"{'job':<44} {'seconds':>8} {'ratio':>7}  to")
    # Each run gets a new object, since CPython reads attributes more slowly once one is copied.
    for name, kind in (("scanning", ScanningQueens), ("with markers", Queens)):
        compare(
            f"count 11 queens, {name}",
            lambda kind=kind: bt.count(kind(11), progress=False),
            "a recursion over the same members",
            lambda kind=kind: recursion(kind(11)),
            rounds,
        )
    for rival_name, rival in (
        ("functools.cache over the same members", lambda: cached_members(Dice(250, 875))),
        ("functools.cache on a function with no members", lambda: cached_function(250, 875)),
    ):
        compare(
            "count 250 dice with state_key",
            lambda: bt.count(Dice(250, 875), progress=False),
            rival_name,
            rival,
            rounds,
        )

    name = "all solutions of a 10-queens model"
    if importlib.util.find_spec("constraint"):
        rival = functools.partial(python_constraint_solutions, 10)
        compare(name, functools.partial(model_solutions, 10), "python-constraint", rival, rounds)
    else:
        print(f"{name:<44} {'-':>8} {'-':>7}  skipped: needs python-constraint")
    seconds = statistics.median(import_seconds() for _ in range(rounds))
    print(f"{'import backtrack':<44} {seconds:8.3g}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
