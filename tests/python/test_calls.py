"""The calls, options and optional members, on problems that keep the laws."""

import collections
import itertools
import math
import os
import pickle

import pytest

import backtrack as bt
from problems import Bits, Jugs, Knapsack, Queens, variant


def queens_by_oracle(n):
    return [
        list(columns)
        for columns in itertools.permutations(range(n))
        if all(len({c + slope * r for r, c in enumerate(columns)}) == n for slope in (1, -1))
    ]


def test_the_calls_agree_with_an_oracle():
    boards = queens_by_oracle(7)
    assert bt.count(Queens(7)) == len(boards)
    assert list(bt.solutions(Queens(7))) == boards
    assert bt.first(Queens(7)) == boards[0]
    assert bt.nth(Queens(7), 17) == boards[16]
    assert bt.nth(Queens(7), 41) is None
    assert bt.first(Queens(3)) is None
    assert bt.first(Queens(0)) == []


def test_the_counters_are_the_textbooks():
    result = bt.run(bt.count, Queens(8))
    assert (result.value, result.status, result.is_partial) == (92, "exhausted", False)
    assert (result.statistics.nodes, result.statistics.tried) == (2057, 15720)
    assert result.statistics.profile == (1, 8, 42, 140, 344, 568, 550, 312, 92)


def test_samples_are_uniform_and_follow_the_seed():
    draws = bt.sample(Queens(6), 400, seed=1)
    counts = collections.Counter(map(tuple, draws))
    assert sorted(map(list, counts)) == queens_by_oracle(6)
    assert min(counts.values()) > 70
    assert draws == bt.sample(Queens(6), 400, seed=1) != bt.sample(Queens(6), 400, seed=2)
    assert bt.sample(Queens(3), 5) == []


def test_an_estimate_is_near_the_truth():
    guess = bt.estimate(Queens(8), probes=2000)
    assert guess.probes == 2000
    assert abs(guess.nodes - 2057) < 4 * guess.nodes_error < 400


@pytest.mark.parametrize(
    "order", ["depth-first", "restarts", "discrepancy", "best-first", "breadth-first", "beam"]
)
def test_every_order_finds_the_optimum(order):
    result = bt.run(bt.best, Knapsack(), order=order)
    assert (result.value, result.cost) == ([0, 1, 1, 0, 1], -16)


def test_an_order_changes_the_listing_but_not_its_solutions():
    listed = list(bt.solutions(Bits(13), order="discrepancy"))
    assert [sum(bits) for bits in listed] == sorted(map(sum, itertools.product((0, 1), repeat=13)))
    assert len(set(map(tuple, listed))) == 2**13


def test_a_bound_prunes_and_a_cost_to_beat_is_heeded():
    unbounded = variant(Knapsack, bound=None)()
    assert (
        bt.run(bt.best, Knapsack()).statistics.nodes < bt.run(bt.best, unbounded).statistics.nodes
    )
    assert bt.best(Knapsack(), better_than=-16) is None
    assert bt.best(Knapsack(), better_than=-15.5) == [0, 1, 1, 0, 1]


def test_a_cost_may_be_any_ordered_value():
    problem = variant(Bits, cost=lambda self: (abs(sum(self.bits) - 2), self.bits))(4)
    assert bt.run(bt.best, problem).cost == (0, [0, 0, 1, 1])


class Tightened(Knapsack):
    limit = math.inf

    def require_better_than(self, cost):
        assert isinstance(cost, int)
        self.limit = cost

    def candidates(self):
        return [0, 1] if self.bound() < self.limit else []

    def is_complete(self):
        return len(self.bits) == self.n and self.cost() < self.limit


def test_a_problem_can_tighten_its_tree_and_learn():
    lessons = []
    learner = variant(
        Tightened,
        lesson_learned=lambda self: bt.Lesson(notes=[self.bits]),
        take_lesson=lambda self, lesson: lessons.append(lesson.notes),
        culprit=lambda self: None,
    )
    assert bt.run(bt.best, Tightened()).cost == -16
    assert bt.run(bt.best, learner()).cost == -16
    assert [[0, 1, 1, 0, 1]] in lessons
    assert bt.check(Tightened())


def test_a_key_counts_past_64_bits():
    keyed = variant(Bits, state_key=lambda self: len(self.bits))
    assert bt.count(keyed(200)) == 2**200
    assert bt.nth(keyed(100), 2**99 + 1) == [1] + [0] * 99
    assert bt.run(bt.count, keyed(8), memo=False).statistics.nodes == 511


@pytest.mark.parametrize("order", ["depth-first", "breadth-first"])
def test_the_shortest_way_passes_no_state_twice(order):
    result = bt.run(bt.shortest, Jugs(), order=order)
    assert result.cost == len(result.value) == 6


def test_moves_left_spares_nodes():
    plain = variant(Bits, is_complete=lambda self: sum(self.bits) == self.n)
    guided = variant(plain, moves_left=lambda self: self.n - sum(self.bits))
    slow, quick = (bt.run(bt.shortest, kind(8)) for kind in (plain, guided))
    assert slow.value == quick.value == [1] * 8
    assert 10 * quick.statistics.nodes < slow.statistics.nodes


def test_cost_so_far_lets_best_skip_states():
    members = {"cost": lambda self: -sum(self.bits), "state_key": lambda self: len(self.bits)}
    members["candidates"] = lambda self: [1, 0]
    problem = variant(Bits, **members, cost_so_far=members["cost"])(200)
    assert bt.best(problem, node_limit=1000) == [1] * 200


def test_the_alternating_order_finds_only_the_first():
    assert bt.first(Queens(6), order="alternating") == bt.first(Queens(6))
    with pytest.raises(ValueError, match="finds only the first"):
        bt.count(Queens(6), order="alternating")


def test_ties_come_in_the_order_of_the_listing():
    problem = variant(Bits, cost=lambda self: abs(sum(self.bits) - 2))(4)
    expected = [bits for bits in bt.solutions(problem) if sum(bits) == 2]
    assert len(expected) == 6
    for order in ("depth-first", "restarts", "breadth-first"):
        assert bt.all_best(problem, order=order) == expected
    assert bt.all_best(problem, solution_limit=2) == expected[:2]
    assert bt.all_best(problem, better_than=0) == []
    assert bt.all_shortest(Bits(3)) == list(bt.solutions(Bits(3)))
    with pytest.raises(TypeError, match="no checkpoint"):
        bt.all_best(problem, checkpoint="ties.json")
    with pytest.raises(TypeError, match="no one picture"):
        bt.trace(problem, bt.all_best)


def test_ties_are_not_lost_to_rounding():
    costs = [[0.3, 0.3, 0.2], [0.2, 0.2, 0.2], [0.2, 0.2, 0.1]]
    assignment = variant(
        Queens,
        allows=lambda self, column: column not in self.columns,
        cost=lambda self: sum(costs[row][column] for row, column in enumerate(self.columns)),
        bound=lambda self: self.cost() + sum(map(min, costs[len(self.columns) :])),
    )
    assert bt.all_best(assignment(3)) == [
        [0, 1, 2],
        [1, 0, 2],
        [2, 0, 1],
        [2, 1, 0],
    ]
    assert "0000000" not in str(bt.trace(assignment(3)))


def test_a_stopped_search_has_a_bound_and_a_gap():
    def cost(self):
        return 10 - sum(self.bits)

    def bound(self):
        return 10 - self.n + self.bits.count(0)

    problem = variant(Bits, cost=cost, bound=bound)(4)
    stopped = bt.run(bt.best, problem, node_limit=5)
    assert (stopped.cost, stopped.bound, stopped.gap) == (10, 6, 0.4)
    with pytest.raises(bt.Stopped, match=r"best 10, bound 6, gap 40\.00%"):
        bt.best(problem, node_limit=5)
    assert bt.run(bt.best, problem).bound == 6

    seen = []
    endless = variant(Bits, cost=cost, bound=lambda self: -30)(40)
    bt.run(bt.best, endless, time_limit=1, progress=seen.append)
    assert seen
    assert all(now.bound == -30 < now.cost for now in seen)


def test_a_model_that_maximizes_has_ties_and_an_upper_bound():
    model = bt.csp.Model()
    x, y = model.variable("x", range(4)), model.variable("y", range(4))
    model.require(x + y <= 4)
    model.maximize(x + y)
    result = bt.run(bt.all_best, model)
    assert sorted((tie[x], tie[y]) for tie in result.value) == [(1, 3), (2, 2), (3, 1)]
    assert result.cost == result.bound == 4
    assert bt.run(bt.best, model, node_limit=1).bound >= 4


def test_multiplicity_and_extends_complete_change_the_count():
    weighted = variant(Bits, multiplicity=lambda self: 2**63, effort=lambda self: 3)(3)
    assert bt.count(weighted) == 2**66
    with pytest.raises(TypeError, match="not listed"):
        bt.first(weighted)
    prefixes = variant(
        Bits,
        extends_complete=True,
        is_complete=lambda self: True,
        candidates=lambda self: [0, 1] if len(self.bits) < self.n else [],
    )
    assert bt.count(prefixes(3)) == 15


@pytest.mark.parametrize(
    ("rule", "nodes", "checks"),
    [("chronological", 153, 2016), ("backjump", 151, 1864), ("conflict", 149, 1828)],
)
def test_backjumping_gives_the_figures_of_kondrak_and_van_beek(rule, nodes, checks):
    def checks_of(self, column):
        return min(self.attackers(column), default=len(self.columns) - 1) + 1

    jumping = variant(
        Queens, conflicts_of=lambda self, c: self.attackers(c)[:1], checks_of=checks_of
    )
    counters = bt.run(bt.count, jumping(6), backtracking=rule, counts_checks=True).statistics
    assert (counters.solutions, counters.nodes, counters.checks) == (4, nodes, checks)


def test_solutions_are_copies_and_the_callers_object_is_unchanged():
    problem = variant(Bits, solution=lambda self: {"bits": self.bits})(2)
    listing = bt.solutions(problem)
    problem.n = 5
    assert [found["bits"] for found in listing] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert bt.first(problem) == {"bits": [0] * 5}
    assert problem.bits == []


def test_state_outside_the_object_is_restored():
    shared = variant(Queens, columns=[], __init__=lambda self: None, n=6)
    assert bt.first(shared()) == [1, 3, 5, 0, 2, 4]
    assert next(bt.solutions(shared())) == [1, 3, 5, 0, 2, 4]
    assert shared.columns == []


def test_solutions_search_no_further_than_they_are_read():
    applied = []
    endless = variant(
        Bits,
        candidates=lambda self: range(10**18),
        apply=lambda self, move: applied.append(move) or self.bits.append(move),
    )
    listing = bt.solutions(endless(1))
    assert applied == []
    assert list(itertools.islice(listing, 3)) == [[0], [1], [2]]
    assert applied == [0, 1, 2]


def test_a_set_of_candidates_is_sorted():
    letters = variant(Bits, candidates=lambda self: set("cab") - set(self.bits))
    assert list(bt.solutions(letters(3))) == list(map(list, itertools.permutations("abc")))


@pytest.mark.parametrize("limit", [{"node_limit": 500}, {"time_limit": 0.05}])
def test_a_limit_raises_with_the_partial_result(limit):
    with pytest.raises(bt.Stopped) as stopped:
        bt.count(Bits(60), **limit)
    assert stopped.value.partial > 0
    assert [stopped.value.result.status] == list(limit)
    assert pickle.loads(pickle.dumps(stopped.value)).partial == stopped.value.partial
    assert bt.run(bt.count, Bits(60), **limit).is_partial
    for order in ("depth-first", "discrepancy"):
        with pytest.raises(bt.Stopped):
            list(bt.solutions(Bits(60), order=order, **limit))


def test_a_solution_limit_is_no_stop():
    assert bt.count(Bits(60), solution_limit=7) == 7
    assert len(bt.run(bt.solutions, Bits(60), solution_limit=7).value) == 7


def test_progress_goes_to_a_function_or_a_bar(capsys):
    def stop(progress):
        raise StopAsyncIteration(progress)

    with pytest.raises(StopAsyncIteration) as stopped:
        bt.count(Bits(40), progress=stop)
    assert 0 < stopped.value.args[0].fraction < 0.01
    bt.run(bt.count, Bits(40), time_limit=0.8, progress=True)
    assert "left" in capsys.readouterr().err


def test_measuring_progress_does_not_ask_for_the_paths_candidates_again():
    def rotating(self):
        self.turns += 1
        return [0, 1, 2][self.turns % 3 :] + [0, 1, 2][: self.turns % 3]

    problem = variant(Bits, turns=0, candidates=rotating, allows=lambda self, move: move > 0)(19)
    assert bt.count(problem, progress=lambda _: None) == 2**19


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (bt.count, Queens(7)),
        (bt.first, Queens(8)),
        (bt.best, Knapsack()),
        (bt.shortest, Jugs()),
        (bt.count, variant(Bits, state_key=lambda self: len(self.bits))(70)),
    ],
)
def test_a_checkpoint_resumes_to_the_same_answer(tmp_path, call, problem):
    file = tmp_path / "search.json"
    runs = 1
    while (result := bt.run(call, problem, checkpoint=file, node_limit=10)).is_partial:
        runs += 1
        assert runs < 1000
    assert runs > 1
    assert result.value == call(problem) == call(problem, checkpoint=file)


def test_a_checkpoint_of_another_search_is_refused(tmp_path):
    file = tmp_path / "search.json"
    lenient = type("Queens", (Queens,), {"allows": lambda self, column: True})
    assert bt.count(Queens(5), checkpoint=file) == 10
    for call, problem in ((bt.count, Queens(6)), (bt.first, Queens(5)), (bt.count, lenient(5))):
        with pytest.raises(ValueError, match="another search"):
            call(problem, checkpoint=file)
    file.write_text(file.read_text()[:-20])
    with pytest.raises(ValueError, match="damaged"):
        bt.count(Queens(5), checkpoint=file)
    with pytest.raises(OSError):
        bt.count(Queens(5), checkpoint=tmp_path / "nowhere" / "search.json")


def test_shards_add_up(tmp_path):
    files = [tmp_path / f"{i}.json" for i in (1, 2, 3)]
    shares = [bt.count(Queens(8), shard=(i + 1, 3), checkpoint=files[i]) for i in range(3)]
    assert sum(shares) == bt.merge(files) == 92
    assert max(shares) < 92
    with pytest.raises(ValueError, match="missing: 3"):
        bt.merge(files[:2])
    assert sorted(os.listdir(tmp_path)) == ["1.json", "2.json", "3.json"]


def test_the_queens_strategies_give_the_published_figures():
    assert [bt.queens.count(n) for n in (0, 1, 3, 8, 12, 15)] == [1, 1, 0, 92, 14200, 2279184]
    assert list(bt.queens.solutions(7)) == queens_by_oracle(7)
    assert bt.queens.count(8, place=["b4", "d5"]) == 2
    assert bt.queens.count(14, solution_limit=5) == 5
    assert bt.queens.first(3) is None
    boards = [board for board in queens_by_oracle(7) if board[2] == 4 and board[0] != 0]
    assert list(bt.queens.solutions(7, place=[(2, 4)], block=[(0, 0)])) == boards
    assert bt.nth(bt.queens.Board(7), 5) == queens_by_oracle(7)[4]


def test_a_long_listing_on_threads_is_whole_and_in_order():
    boards = list(bt.queens.solutions(13, threads=3))
    assert len(boards) == 73712
    assert all(a < b for a, b in itertools.pairwise(boards))


@pytest.mark.parametrize(("n", "place"), [(20, []), (5000, []), (60, [(3, 1)]), (500, [(3, 1)])])
def test_one_solution_of_a_large_board_is_valid(n, place):
    columns = bt.queens.first(n, place=place)
    assert all(len({c + slope * r for r, c in enumerate(columns)}) == n for slope in (0, 1, -1))
    assert all(columns[row] == column for row, column in place)


def test_a_hopeless_board_is_answered_at_once():
    last_row = [(39, column) for column in range(40)]
    assert bt.queens.count(40, block=last_row) == 0
    assert bt.queens.first(40, block=last_row) is None
    assert list(bt.queens.solutions(40, block=last_row)) == []
