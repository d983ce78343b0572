"""Small problems that several tests use."""

import subprocess
import sys
from pathlib import Path

from backtrack import csp

ROOT = Path(__file__).parents[2]


def python(*arguments, cwd=None):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=300)


class Queens:
    def __init__(self, n):
        self.n = n
        self.columns = []

    def candidates(self):
        return range(self.n)

    def attackers(self, column):
        row = len(self.columns)
        return [r for r, c in enumerate(self.columns) if abs(column - c) in (0, row - r)]

    def allows(self, column):
        return not self.attackers(column)

    def apply(self, column):
        self.columns.append(column)

    def undo(self, column):
        self.columns.pop()

    def is_complete(self):
        return len(self.columns) == self.n


class Bits:
    def __init__(self, n):
        self.n = n
        self.bits = []

    def candidates(self):
        return [0, 1]

    def apply(self, bit):
        self.bits.append(bit)

    def undo(self, bit):
        self.bits.pop()

    def is_complete(self):
        return len(self.bits) == self.n


class Knapsack(Bits):
    """The best is items 1, 2 and 4, which are worth 16."""

    items = ((6, 7), (3, 5), (4, 6), (5, 4), (3, 5))  # weight and value

    def __init__(self):
        super().__init__(len(self.items))

    def total(self, part):
        return sum(item[part] * bit for item, bit in zip(self.items, self.bits, strict=False))

    def allows(self, bit):
        return self.total(0) + bit * self.items[len(self.bits)][0] <= 10

    def cost(self):
        return -self.total(1)

    def bound(self):
        return self.cost() - sum(value for _, value in self.items[len(self.bits) :])


class Jugs:
    """Measures 4 liters with jugs of 3 and 5, which takes six moves."""

    def __init__(self):
        self.jugs = (0, 0)

    def candidates(self):
        a, b = self.jugs
        right, left = min(a, 5 - b), min(b, 3 - a)
        return [(3, b), (a, 5), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]

    def apply(self, jugs):
        before, self.jugs = self.jugs, jugs
        return before

    def undo(self, jugs, before):
        self.jugs = before

    def is_complete(self):
        return 4 in self.jugs

    def state_key(self):
        return self.jugs


def variant(base, **members):
    return type("Variant", (base,), members)


def creeping_model(most):
    """Two bounds push each other through the whole domain, and no cycle of precedences shows it."""
    model = csp.Model()
    x, y = model.variables("x", 2, 0, most)
    model.require(2 * x < 3 * y)
    model.require(3 * y < 2 * x)
    return model
