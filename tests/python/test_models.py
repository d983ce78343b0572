"""Models, against Python's own arithmetic and the definitions of the constraints."""

import contextlib
import copy
import itertools
import operator
import random

import pytest

import backtrack as bt
from backtrack import csp
from problems import creeping_model

SEARCHES = [{}, *({"inference": name} for name in ("none", "forward", "arc", "ac3"))]


def assert_same_solutions(size, least, most, state, holds, searches=SEARCHES):
    model = csp.Model()
    model.require(state(*model.variables("x", size, least, most)))
    tuples = itertools.product(range(least, most + 1), repeat=size)
    expected = [values for values in tuples if holds(*values)]
    for options in searches:
        assert sorted(map(tuple, bt.solutions(model, **options))) == expected
        assert bt.count(model, **options) == len(expected)


def random_formula(chance, depth):
    """A function that works on numbers and on variables alike."""
    if depth == 0:
        place, number = chance.randrange(3), chance.choice([-3, -2, 2, 3])
        return (lambda *xs: xs[place]) if chance.random() < 0.7 else (lambda *xs: number)
    left, right = random_formula(chance, depth - 1), random_formula(chance, chance.randrange(depth))
    names = ["add", "sub", "mul", "floordiv", "mod", "lt", "le", "eq", "ne", "ge", "gt"]
    combine = chance.choice([*(getattr(operator, name) for name in names), lambda a, b: abs(a) - b])
    return lambda *xs: combine(left(*xs), right(*xs))


@pytest.mark.parametrize("seed", range(60))
def test_arithmetic_means_what_it_does_in_python(seed):
    chance = random.Random(seed)
    formula = random_formula(chance, 2)
    least = chance.choice([-4, 0])
    try:
        model = csp.Model()
        xs = model.variables("x", 3, least, 4)
        result = model.define(formula(*xs))
    except ZeroDivisionError:
        with pytest.raises(ZeroDivisionError):
            formula(1, 2, 3)
        return
    found = {tuple(solution): solution[result] for solution in bt.solutions(model)}
    for values in itertools.product(range(least, 5), repeat=3):
        # A division by zero only makes its comparison false, so such values may be a solution.
        with contextlib.suppress(ZeroDivisionError):
            expected = formula(*values)
            assert found[values] == expected


@pytest.mark.parametrize(
    ("state", "holds"),
    [
        (lambda x, y, z: (x < y) & (y < z), lambda x, y, z: x < y < z),
        (lambda x, y, z: (x == 0) | ~(y <= z) | False, lambda x, y, z: x == 0 or y > z),
        (lambda x, y, z: ~((x > 0) & (y > 0)), lambda x, y, z: x <= 0 or y <= 0),
        (lambda x, y, z: csp.implies(x == 1, y != z), lambda x, y, z: x != 1 or y != z),
        (lambda x, y, z: csp.any_of([]), lambda x, y, z: False),
        (lambda x, y, z: csp.all_of([]), lambda x, y, z: True),
        (lambda x, y, z: x**3 + y**2 == -z, lambda x, y, z: x**3 + y**2 == -z),
        (lambda x, y, z: x // y == z, lambda x, y, z: y != 0 and x // y == z),
        (lambda x, y, z: (x % y == z) | (z == 2), lambda x, y, z: z == 2 or (y and x % y == z)),
        (lambda x, y, z: csp.min(x, y) == csp.max([z, 0]), lambda x, y, z: min(x, y) == max(z, 0)),
        (lambda x, y, z: csp.element([2, y], x) == z, lambda x, y, z: (x, z) in ((0, 2), (1, y))),
        (lambda x, y, z: csp.count([x, y], 1) == z, lambda x, y, z: [x, y].count(1) == z),
        (lambda *xs: csp.sum(x > 0 for x in xs) == 2, lambda *xs: sum(x > 0 for x in xs) == 2),
    ],
)
def test_logic_and_functions_meet_their_definitions(state, holds):
    assert_same_solutions(3, -2, 2, state, holds, SEARCHES[:1] + SEARCHES[2:4])


def running(starts, durations, time):
    return [start <= time < start + length for start, length in zip(starts, durations, strict=True)]


@pytest.mark.parametrize(
    ("state", "holds"),
    [
        (lambda *xs: csp.all_different(xs, strength="matching"), lambda *xs: len(set(xs)) == 3),
        (
            lambda x, y, z: csp.all_different([x, x + 1, y - 1, 2 * z, 1]),
            lambda x, y, z: len({x, x + 1, y - 1, 2 * z, 1}) == 5,
        ),
        (lambda x, y, z: csp.all_different([x, x]), lambda x, y, z: False),
        (lambda x, y, z: csp.table([x, y], [(0, 1), (3, 9)]), lambda x, y, z: (x, y) == (0, 1)),
        (
            lambda *xs: csp.regular(xs, 0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]),
            lambda *xs: max(xs) < 2 and (1, 1) not in itertools.pairwise(xs),
        ),
        (lambda *xs: csp.circuit(xs), lambda *xs: xs in ((1, 2, 0), (2, 0, 1))),
        (lambda *xs: csp.inverse(xs, [1, 2, 0]), lambda *xs: xs == (2, 0, 1)),
        (lambda x, y, z: csp.lex([x, y], [z, 1], strictly=True), lambda x, y, z: (x, y) < (z, 1)),
        (
            lambda x, y, z: csp.cardinality([x, y], [0, 1], [1, z]),
            lambda x, y, z: [x, y].count(0) == 1 and [x, y].count(1) == z,
        ),
        (
            lambda *xs: csp.no_overlap(xs, [1, 2, 1]),
            lambda *xs: all(sum(running(xs, [1, 2, 1], time)) <= 1 for time in range(6)),
        ),
        (
            lambda *xs: csp.cumulative(xs, [2, 2, 2], [1, 1, 1], 2),
            lambda *xs: all(sum(running(xs, [2, 2, 2], time)) <= 2 for time in range(6)),
        ),
        (lambda *xs: csp.predicate(xs, lambda x, y, z: x ^ y == z), lambda x, y, z: x ^ y == z),
    ],
)
def test_the_globals_meet_their_definitions(state, holds):
    assert_same_solutions(3, 0, 3, state, holds)


def test_a_propagator_of_ones_own_narrows_wide_domains():
    model = csp.Model()
    x, y = model.variable("x", 0, 10**6), model.variable("y", [4, 9, 10])

    def narrow(xs, ys):
        return range(int(ys[-1] ** 0.5) + 1), ys

    model.require(csp.predicate([x, y], lambda x, y: x * x <= y, narrow))
    assert bt.count(model, node_limit=100) == 3 + 4 + 4


def queens_model(n):
    model = csp.Model()
    rows = model.variables("row", n, 0, n - 1)
    for slope in (0, 1, -1):
        model.require(csp.all_different(rows, [slope * i for i in range(n)]))
    return model, rows


def test_every_call_takes_a_model(tmp_path):
    model, rows = queens_model(8)
    model.branch_on(rows)
    boards = list(bt.queens.solutions(8))
    assert [solution[rows] for solution in bt.solutions(model, threads=3)] == boards
    assert bt.first(model) == boards[0]
    assert bt.nth(model, 50)[rows] == boards[49]
    assert bt.sample(model, 1)[0] in boards
    assert bt.shortest(model) in boards
    assert bt.check(model)
    assert 40 < bt.estimate(model).solutions < 200
    assert sum(bt.count(model, shard=(i, 2)) for i in (1, 2)) == 92
    assert bt.count(copy.deepcopy(model), backtracking="conflict") == 92
    assert "row1=0, row2=4" in str(bt.trace(model, bt.first))

    file = tmp_path / "model.json"
    assert bt.run(bt.count, model, node_limit=100, checkpoint=file).is_partial
    assert bt.count(model, checkpoint=file) == 92
    model.forbid(rows[0], 0)
    with pytest.raises(ValueError, match="another search"):
        bt.count(model, checkpoint=file)


@pytest.mark.parametrize(("inference", "nodes"), [("none", 2057), ("forward", 1725)])
def test_the_inference_levels_give_the_textbooks_nodes(inference, nodes):
    result = bt.run(bt.count, queens_model(8)[0], inference=inference, variable_order="input")
    assert (result.value, result.statistics.nodes) == (92, nodes)


@pytest.mark.parametrize("options", SEARCHES)
def test_the_cost_of_a_model_is_its_objective(options):
    model = csp.Model()
    x, y = model.variables("x", 2, 0, 9)
    model.require(3 * x + 5 * y <= 22)
    with pytest.raises(TypeError, match="minimize"):
        bt.best(model)
    model.maximize(2 * x + 4 * y)
    result = bt.run(bt.best, model, **options)
    assert result.cost == 2 * result.value[x] + 4 * result.value[y] == 16
    assert bt.best(model, better_than=16, **options) is None
    assert bt.best(model, better_than=15, **options) is not None
    model.minimize(x - y)
    assert bt.run(bt.best, model, **options).cost == -4


def test_the_statements_about_single_variables_and_the_search_are_heeded():
    model = csp.Model()
    x, y, z = model.variables("x", 3, [1, 3, 5, 7])
    model.give(x, 3)
    model.forbid(y, 7)
    model.allow_only(z, range(4, 99))
    model.branch_on([y, z], value_order="descending")
    model.restart("geometric", 10, 1.5)
    assert bt.count(model) == 6
    solution = bt.first(model)
    assert solution[{"pair": [y, z]}] == {"pair": [5, 7]}
    assert solution["x2"] == 5
    assert repr(solution) == "Solution(x1=3, x2=5, x3=7)"


@pytest.mark.parametrize(
    ("state", "fix"),
    [
        (lambda x, y: x < y and y < 3, "write &"),
        (lambda x, y: x < y or y < 3, "write &"),
        (lambda x, y: not x < y, "write &"),
        (lambda x, y: 0 < x < y, "write &"),
        (lambda x, y: x in (1, 2), "write &"),
        (lambda x, y: x == 1 | y == 2, "parentheses"),
        (lambda x, y: max(x, y) == 1, "csp.max"),
        (lambda x, y: [1, 2][x] == y, "csp.element"),
        (lambda x, y: x / 2 == y, "//"),
        (lambda x, y: x == 1.5, "integers"),
        (lambda x, y: x != "red", "integers"),
        (lambda x, y: x + y, "no comparison"),
        (lambda x, y: csp.all_different([x, y]) and x < y, "of its own"),
        (lambda x, y: (x < y) | csp.all_different([x, y]), "of its own"),
    ],
)
def test_what_would_drop_a_constraint_is_a_type_error(state, fix):
    model = csp.Model()
    with pytest.raises(TypeError, match=fix):
        model.require(state(*model.variables("x", 2, 0, 3)))


def test_a_statement_that_fails_leaves_no_trace():
    model, other = csp.Model(), csp.Model()
    x, y = model.variables("x", 2, 0, 3)
    stranger = other.variable("z", 0, 3)
    for wrong, error in (
        ([x < y, x == stranger], ValueError),
        ([x < y, abs(10**18 * x) * y > 1], OverflowError),
        (csp.table([x, y], [(1,)]), ValueError),
        (csp.no_overlap([x, y], [1]), ValueError),
        (csp.cumulative([x, y], [1, 1], [1], 1), ValueError),
        (csp.cardinality([x, y], [1, 2], [1]), ValueError),
    ):
        with pytest.raises(error):
            model.require(wrong)
    assert bt.count(model) == 16
    with pytest.raises(KeyError):
        bt.first(model)[stranger]


def test_values_have_64_bits():
    model = csp.Model()
    start = 1_800_000_000 * 10**9
    x, y = model.variables("time", 2, start, 4 * 10**18)
    model.require(csp.no_overlap([x, y], [10**12, 10**13]))
    model.require(csp.table([x], [(start + 1,), (4 * 10**18,)]))
    model.require(csp.predicate([x], lambda time: time % 2 == 1))
    model.require(3 * x + 3 * y >= 0)
    model.minimize(y)
    result = bt.run(bt.best, model, better_than=3 * 10**18)
    assert result.value == [start + 1, start + 1 + 10**12]
    assert result.cost == start + 1 + 10**12
    with pytest.raises(ValueError, match="a value"):
        model.variable("far", 0, 4 * 10**18 + 1)
    for state in (-1, 2**32):
        with pytest.raises(ValueError, match="states"):
            csp.regular([x], state, [], [])


def test_hints_are_tried_first_and_change_no_count():
    model = csp.Model()
    x, y, z = model.variables("x", 3, 1, 4)
    model.require(csp.all_different([x, y, z]))
    for variable, number in ((x, 3), (y, 4), (z, 3)):
        model.hint(variable, number)
    assert bt.first(model) == [3, 4, 1]
    assert bt.count(model) == 24


def test_why_unsolvable_names_the_constraints_that_clash():
    model = csp.Model()
    x, y, z = model.variables("x", 3, 1, 4)
    model.require([x < y, y < z], "rising")
    model.require(x != z, "apart")
    model.require(csp.predicate([z], lambda value: value < 4), "low")
    assert csp.why_unsolvable(model) is None
    model.give(x, 2)
    assert csp.why_unsolvable(model) == ["rising", "low", "x1 = 2"]
    with pytest.raises(bt.Stopped):
        csp.why_unsolvable(model, node_limit=1)
    with pytest.raises(TypeError, match="csp.Model"):
        csp.why_unsolvable([x < y])


def test_long_sums_and_chains_need_no_recursion():
    model = csp.Model()
    xs = model.variables("x", 5000, 0, 1)
    model.require(sum(xs) == 0)
    chain = xs[0] == 0
    for x in xs:
        chain |= x == 1
    model.require(chain)
    assert bt.count(model) == 1
    nested = xs[0]
    with pytest.raises(ValueError, match="nested"):
        for _ in range(1000):
            nested = abs(nested)


def test_an_exception_in_a_predicate_comes_out():
    model = csp.Model()
    model.require(csp.predicate(model.variables("x", 2, 0, 3), lambda x, y: x // y > 0))
    with pytest.raises(ZeroDivisionError):
        bt.count(model)


@pytest.mark.parametrize(
    ("most", "options"),
    [(10**15, {}), (10**15, {"inference": "arc"}), (900_000, {"inference": "ac3"})],
)
def test_a_time_limit_ends_the_first_propagation(most, options):
    model = creeping_model(most)
    for call, nothing in [(bt.count, 0), (bt.first, None), (bt.solutions, [])]:
        result = bt.run(call, model, time_limit=0.01, **options)
        assert (result.status, result.value) == ("time_limit", nothing)
    with pytest.raises(bt.Stopped):
        bt.trace(model, time_limit=0.01, **options)


def test_a_time_limit_ends_the_first_propagation_of_why_unsolvable():
    with pytest.raises(bt.Stopped):
        csp.why_unsolvable(creeping_model(10**15), time_limit=0.01)


def test_a_time_limit_ends_an_inference_of_the_textbook():
    model = csp.Model()
    gap = model.variable("gap", 1, 2)
    x, y = model.variables("x", 2, 0, 999_999)
    model.require(x + 2 - gap <= y)
    model.require(y <= x)
    result = bt.run(bt.count, model, inference="ac3", variable_order="input", time_limit=1)
    assert result.status == "time_limit"


def test_the_bound_of_a_schedule_is_at_least_its_work_over_its_capacity():
    chance = random.Random(1)
    durations = [chance.randint(2, 9) for _ in range(60)]
    demands = [chance.randint(4, 6) for _ in durations]
    model = csp.Model()
    starts = model.variables("start", len(durations), 0, sum(durations))
    model.require(csp.cumulative(starts, durations, demands, 11))
    model.minimize(csp.max(map(operator.add, starts, durations)))
    result = bt.run(bt.best, model, node_limit=20_000)
    assert result.is_partial
    assert sum(map(operator.mul, durations, demands)) / 11 <= result.bound <= result.cost
