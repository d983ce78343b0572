"""Each call with each keyword: the answer stays right, or the keyword is refused. And no keyword
that a call takes is ignored."""

import contextlib
import itertools
import re
from pathlib import Path

import pytest

import backtrack as bt
from backtrack import csp
from problems import Bits, Queens, variant

# A value for each keyword that leaves the set of solutions as it is.
HARMLESS = {
    "time_limit": 3600,
    "node_limit": 10**9,
    "solution_limit": 1000,
    "threads": 2,
    "order": "discrepancy",
    "backtracking": "conflict",
    "better_than": 100,
    "seed": 7,
    "probes": 50,
    "progress": lambda progress: None,
    "checkpoint": "c.json",
    "checkpoint_every": 1,
    "shard": (1, 1),
    "memo": False,
    "memory_limit": 2**20,
    "counts_checks": True,
    "inference": "forward",
    "variable_order": "input",
    "value_order": "lcv",
    "searches_freely": True,
}

SOLUTIONS = {(1, 3, 0, 2), (2, 0, 3, 1)}
BEST = (1, 3, 0, 2)


def queens_model(n, has_objective=True):
    model = csp.Model()
    rows = model.variables("q", n, 0, n - 1)
    for slope in (-1, 0, 1):
        model.require(csp.all_different([q + slope * row for row, q in enumerate(rows)]))
    if has_objective:
        model.minimize(rows[0])
    return model


def queens_class(n):
    return variant(
        Queens,
        cost=lambda self: self.columns[0],
        conflicts_of=lambda self, column: self.attackers(column)[:1],
        checks_of=lambda self, column: 1,
    )(n)


def as_set(solutions):
    return set(map(tuple, solutions))


# Whether each call gives a right answer for four queens.
IS_RIGHT = {
    "count": lambda p, o: bt.count(p, **o) == 2,
    "first": lambda p, o: tuple(bt.first(p, **o)) in SOLUTIONS,
    "solutions": lambda p, o: as_set(bt.solutions(p, **o)) == SOLUTIONS,
    "best": lambda p, o: tuple(bt.best(p, **o)) == BEST,
    "all_best": lambda p, o: as_set(bt.all_best(p, **o)) == {BEST},
    "shortest": lambda p, o: tuple(bt.shortest(p, **o)) in SOLUTIONS,
    "all_shortest": lambda p, o: set() < as_set(bt.all_shortest(p, **o)) <= SOLUTIONS,
    "nth": lambda p, o: tuple(bt.nth(p, 2, **o)) in SOLUTIONS,
    "sample": lambda p, o: as_set(bt.sample(p, 40, **o)) == SOLUTIONS,
    "estimate": lambda p, o: 0.5 < bt.estimate(p, **{"probes": 500, **o}).solutions < 8,
    "check": lambda p, o: bt.check(p, **o).covers_whole_tree,
    "trace": lambda p, o: "solution" in str(bt.trace(p, **o)),
    "tree": lambda p, o: "solution" in repr(bt.tree(p, **o)),
    "explore": lambda p, o: "</html>" in bt.explore(p, **o)._text_as(".html"),
}
SEARCHES = [
    name for name in IS_RIGHT if name not in ("estimate", "check", "trace", "tree", "explore")
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(name, problem, **options):
    k = [3] if name in ("nth", "sample") else []
    return bt.run(getattr(bt, name), problem, *k, **options)


def test_the_tables_have_every_keyword_and_every_call():
    assert set(HARMLESS) == set(bt.Options.__annotations__)
    functions = {name for name in bt.__all__ if name.islower() and callable(getattr(bt, name))}
    assert functions - set(IS_RIGHT) == {"run", "merge", "main", "ignore_in_checkpoints"}


@pytest.mark.parametrize(
    ("name", "make"),
    [
        *itertools.product(IS_RIGHT, [queens_class, queens_model]),
        *((name, bt.queens.Board) for name in IS_RIGHT if "best" not in name),
    ],
)
def test_a_keyword_keeps_the_answer_right_or_is_refused_by_name(name, make):
    taken = 0
    for keyword, value in HARMLESS.items():
        Path("c.json").unlink(missing_ok=True)
        try:
            assert IS_RIGHT[name](make(4), {keyword: value}), keyword
            taken += 1
        except (TypeError, ValueError) as refusal:
            assert re.search(f"{keyword}|{value}|thread|depth-first", str(refusal)), keyword
    assert taken >= 3


@pytest.mark.parametrize("name", SEARCHES)
def test_each_search_heeds_its_limits_and_reports_its_progress(name):
    endless = variant(Bits, cost=lambda self: 0, is_complete=lambda self: False)
    endless = variant(endless, candidates=lambda self: [0, 1] if len(self.bits) < 60 else [])(60)
    assert run(name, endless, time_limit=0.02).status == "time_limit"
    assert run(name, endless, node_limit=50).status == "node_limit"

    class Reported(Exception):
        pass

    def report(progress):
        raise Reported

    with pytest.raises(Reported):
        run(name, endless, progress=report, time_limit=100)


def traces(name, problem, **options):
    """All that a call gives and stores."""
    Path("c.json").unlink(missing_ok=True)
    result = run(name, problem, **options)
    return repr(result), Path("c.json").exists()


def free_model():
    model = queens_model(7)
    model.branch_on(model._named, "input", "descending")
    return model


def keyed_bits():
    return variant(
        Bits,
        is_complete=lambda self: len(self.bits) == self.n and sum(self.bits) == self.n - 1,
        candidates=lambda self: [0, 1] if len(self.bits) < self.n else [],
        state_key=lambda self: (len(self.bits), sum(self.bits)),
        cost=lambda self: 0,
        cost_so_far=lambda self: 0,
    )(10)


# By keyword: a problem, a value that changes its search, and the keywords that both runs have.
EFFECTS = {
    "order": (queens_class(6), "discrepancy", {}),
    "backtracking": (queens_class(8), "conflict", {}),
    "better_than": (queens_class(6), 1, {}),
    "seed": (queens_class(8), 1, {"order": "restarts"}),
    "checkpoint": (queens_class(6), "c.json", {"node_limit": 10}),
    "shard": (queens_class(6), (1, 3), {}),
    "solution_limit": (variant(Bits, cost=lambda self: 0)(3), 1, {}),
    "memo": (keyed_bits(), False, {}),
    "memory_limit": (queens_class(6), 1, {"order": "breadth-first"}),
    "counts_checks": (queens_class(6), True, {}),
    "inference": (queens_model(6), "none", {"threads": 1}),
    "variable_order": (queens_model(8), "input", {"threads": 1, "inference": "forward"}),
    "value_order": (
        queens_model(8),
        "lcv",
        {"threads": 1, "inference": "forward", "node_limit": 300},
    ),
    "searches_freely": (free_model(), True, {"threads": 1}),
}


@pytest.mark.parametrize("keyword", EFFECTS)
def test_a_keyword_changes_each_search_that_takes_it(keyword):
    problem, value, common = EFFECTS[keyword]
    ignored_by, taken_by = [], []
    for name in SEARCHES:
        with contextlib.suppress(TypeError, ValueError):
            changed = traces(name, problem, **common, **{keyword: value})
            taken_by.append(name)
            if changed == traces(name, problem, **common):
                ignored_by.append(name)
    assert taken_by
    assert ignored_by == []


def test_a_keyword_that_would_do_nothing_is_refused():
    for call in (bt.count, bt.first, bt.trace):
        with pytest.raises(TypeError, match="no random choices"):
            call(Queens(4), seed=1)
    for problem in (Queens(4), queens_model(4), bt.queens.Board(4)):
        with pytest.raises(TypeError, match="counts_checks= needs"):
            bt.count(problem, counts_checks=True)
    counted = bt.run(bt.count, queens_model(4), inference="forward", counts_checks=True)
    assert counted.statistics.checks > 0


def test_the_tables_of_effects_have_every_keyword():
    tested_apart = {"time_limit", "node_limit", "progress", "probes", "threads", "checkpoint_every"}
    assert set(EFFECTS) | tested_apart == set(HARMLESS)
    assert bt.estimate(Queens(6), probes=17).probes == 17


@pytest.mark.parametrize("n", [8, 14])
@pytest.mark.parametrize("given", [{}, {"place": ["b1"]}])
def test_the_calls_of_queens_keep_their_answers_with_each_keyword(n, given):
    def is_valid(rows):
        lines = [{row + slope * at for at, row in enumerate(rows)} for slope in (-1, 0, 1)]
        return all(len(line) == n for line in lines) and (not given or rows[0] == 1)

    total = bt.queens.count(n, **given)
    for keyword, value in {**HARMLESS, "solution_limit": 10**6, "order": "depth-first"}.items():
        for is_right in (
            lambda options: bt.queens.count(n, **given, **options) == total,
            lambda options: is_valid(bt.queens.first(n, **given, **options)),
            lambda options: is_valid(next(bt.queens.solutions(n, **given, **options))),
        ):
            Path("c.json").unlink(missing_ok=True)
            try:
                assert is_right({keyword: value}), keyword
            except (TypeError, ValueError) as refusal:
                assert re.search(f"{keyword}|{value}", str(refusal)), keyword
