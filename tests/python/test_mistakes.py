"""Bad input gets an exception that names the fix, and `check` finds what cannot raise one."""

import itertools
import signal
import sys
import threading
import traceback

import pytest

import backtrack as bt
from problems import ROOT, Bits, Jugs, Knapsack, Queens, creeping_model, python, variant


def returns(value):
    return lambda self, *_: value


@pytest.mark.parametrize(
    ("members", "fix"),
    [
        ({"undo": None}, r"needs undo\(self, move\)"),
        ({"undo": lambda self: None}, r"must be written undo\(self, move\)"),
        ({"is_complete": None, "isComplete": returns(True)}, "Rename it to is_complete"),
        ({"allow": returns(True)}, "Rename it to allows"),
        ({"stateKey": returns(1)}, "Rename it to state_key"),
        ({"soluiton": returns(1)}, "Rename it to solution"),
        ({"extend_complete": True}, "Rename it to extends_complete"),
        ({"extends_complete": returns(True)}, "True or False"),
        ({"is_complete": property(returns(True))}, "remove its @property"),
        ({"bound": returns(0)}, r"needs cost\(self\)"),
        ({"candidates": returns(None)}, "must return the moves"),
        ({"candidates": returns(3)}, "must return the moves"),
        ({"candidates": returns({object(), object()})}, "no order"),
        ({"allows": returns(None)}, "`return` missing"),
        ({"allows": lambda self, move: (bit for bit in self.bits)}, r"all\(\)"),
        ({"is_complete": returns("no")}, "True or False"),
        ({"apply": returns(False)}, "write allows"),
        ({"apply": lambda self, move: type(self)(1)}, "change the problem itself"),
        ({"state_key": lambda self: self.bits}, "into a tuple"),
        ({"state_key": lambda self: (1, self.bits)}, "into a tuple"),
        ({"state_key": returns(None)}, "must return a value"),
        ({"state_key": lambda self: self}, "must return a value"),
        ({"solution": returns(None)}, "returned None"),
        ({"solution": lambda self: (bit for bit in self.bits)}, "cannot be copied"),
    ],
)
def test_a_wrong_member_is_a_type_error_that_names_the_fix(members, fix):
    for call in (bt.first, lambda problem: next(bt.solutions(problem)), bt.check, bt.tree):
        with pytest.raises(TypeError, match=fix):
            call(variant(Bits, **members)(3))


@pytest.mark.parametrize(
    ("call", "members", "error"),
    [
        (bt.best, {}, TypeError),
        (bt.best, {"cost": returns(None)}, TypeError),
        (bt.best, {"cost": returns(1), "bound": returns("a")}, TypeError),
        (bt.best, {"cost": returns(2**60 + 1), "require_better_than": returns(None)}, TypeError),
        (bt.shortest, {"moves_left": returns("far")}, TypeError),
        (bt.count, {"multiplicity": returns(-1)}, ValueError),
        (bt.count, {"multiplicity": returns(1.5)}, TypeError),
        (bt.count, {"candidates": lambda self: itertools.repeat(0)}, ValueError),
        (bt.count, {"candidates": returns(range(10**30))}, OverflowError),
        (bt.trace, {"describe": returns(3)}, TypeError),
        (bt.tree, {"view": returns(3)}, TypeError),
        (bt.tree, {"view": returns(bt.GraphView(["a"], [(0, 1)]))}, ValueError),
        (bt.explore, {"view": returns(bt.Grid(2, 2, row_names=["a"]))}, ValueError),
        (bt.explore, {"move_facts": returns("a")}, TypeError),
    ],
)
def test_a_wrong_answer_of_a_rarer_member_raises(call, members, error):
    with pytest.raises(error):
        call(variant(Bits, **members)(3))


def test_data_and_helpers_may_have_names_like_members():
    class Tour(Bits):
        cost = 0
        solutions = ()

        def allow(self, bit):
            return bit == 0

        def candidates(self):
            return [bit for bit in (0, 1) if self.allow(bit)]

    assert bt.count(Tour(3)) == 1


def test_an_object_that_cannot_be_searched_is_refused():
    hiding, uncopyable = Knapsack(), Bits(2)
    hiding.cost = 0
    uncopyable.lock = threading.Lock()
    for problem, fix in ((Bits, "instance"), (8, "not a problem"), (hiding, "hides the method")):
        with pytest.raises(TypeError, match=fix):
            bt.count(problem)
    bound, closed = Bits(2), Bits(2)
    bound.apply = bound.bits.append
    closed.is_complete = lambda: len(closed.bits) == 2
    for problem in (uncopyable, bound, closed):
        with pytest.raises(TypeError, match="works on a copy"):
            bt.count(problem)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"timelimit": 1}, TypeError, "time_limit"),
        ({"time_limit": "1s"}, TypeError, "number"),
        ({"time_limit": float("nan")}, ValueError, "nan"),
        ({"node_limit": -1}, ValueError, "at least 0"),
        ({"threads": 2}, ValueError, "one thread"),
        ({"order": "dfs"}, ValueError, "depth-first"),
        ({"order": "best-first"}, ValueError, "cost_so_far"),
        ({"backtracking": "conflict"}, ValueError, "conflicts_of"),
        ({"shard": (0, 3)}, ValueError, "at least 1"),
        ({"inference": "arc"}, TypeError, "Model"),
        ({"better_than": 3}, TypeError, "takes no better_than"),
    ],
)
def test_a_wrong_option_is_refused_with_its_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        bt.count(Bits(2), **options)


def test_a_wrong_board_is_refused():
    for n, squares in ((-1, []), (29, []), (8, [(8, 0)]), (8, ["z"]), (8, [(-1, 0)])):
        with pytest.raises(ValueError):
            bt.queens.count(n, place=squares)
    with pytest.raises(TypeError, match="pair"):
        bt.queens.count(8, place=(1, 2))


@pytest.mark.parametrize("member", ["candidates", "allows", "apply", "undo", "cost", "bound"])
@pytest.mark.parametrize("call", [bt.best, bt.check, bt.explore])
def test_an_exception_in_a_member_keeps_its_traceback(call, member):
    def faulty(self, *move):
        if len(self.bits) >= 3:
            raise ValueError("stateKey")
        return getattr(Knapsack, member)(self, *move)

    with pytest.raises(ValueError, match="^stateKey$") as raised:
        call(variant(Knapsack, **{member: faulty})())
    assert traceback.extract_tb(raised.tb)[-1].name == "faulty"


def test_a_key_whose_comparison_raises_is_survived():
    key = type("Key", (), {"__hash__": returns(1), "__eq__": lambda self, other: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        bt.count(variant(Bits, state_key=lambda self: key())(3))


def test_an_undo_that_raises_as_a_listing_is_closed_is_survived():
    listing = bt.solutions(variant(Bits, undo=lambda self, bit: 1 / 0)(3))
    next(listing)
    with pytest.raises(ZeroDivisionError):
        listing.close()


def test_a_member_may_call_the_engine_but_not_forever():
    assert bt.count(variant(Bits, allows=lambda self, _: bt.count(Queens(4)) == 2)(3)) == 8
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**6)
    try:
        with pytest.raises(RecursionError):
            bt.count(variant(Bits, allows=lambda self, _: bt.count(self) > 0)(3))
    finally:
        sys.setrecursionlimit(limit)
    listing = bt.solutions(variant(Bits, allows=lambda self, _: bool(next(listing)))(3))
    with pytest.raises(ValueError, match="already executing"):
        next(listing)


def test_a_problem_may_change_the_list_that_it_returned():
    class Permutations:
        def __init__(self):
            self.left = [1, 2, 3, 4]

        def candidates(self):
            return self.left

        def apply(self, item):
            place = self.left.index(item)
            del self.left[place]
            return place

        def undo(self, item, place):
            self.left.insert(place, item)

        def is_complete(self):
            return not self.left

    assert list(map(tuple, bt.solutions(Permutations()))) == list(
        itertools.permutations([1, 2, 3, 4])
    )


def test_a_search_may_be_100_000_moves_deep():
    line = variant(Bits, candidates=returns([1]), state_key=lambda self: len(self.bits))(100_000)
    assert bt.count(line, progress=lambda _: None) == 1
    assert bt.first(line) == next(bt.solutions(line)) == [1] * 100_000


@pytest.mark.skipif(sys.platform != "linux", reason="it reads kilobytes from getrusage")
def test_memory_stays_flat_over_ten_million_nodes():
    script = """if True:
        import resource, backtrack as bt, problems
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        fresh = problems.variant(problems.Bits, candidates=lambda self: [[0], [1]])
        bt.run(bt.count, fresh(60), node_limit=100_000)
        before = peak()
        nodes = bt.run(bt.count, fresh(60), node_limit=10_000_000).statistics.nodes
        listed = sum(1 for _ in bt.solutions(problems.Bits(18)))
        print(nodes, listed, peak() - before < 2000)"""
    assert python("-c", script, cwd=ROOT / "tests/python").stdout == "10000000 262144 True\n"


@pytest.mark.parametrize(
    "search",
    [
        lambda: bt.count(Bits(60)),
        lambda: bt.queens.count(24),
        lambda: all(bt.queens.solutions(20)),
        lambda: bt.first(creeping_model(10**15)),
    ],
)
def test_ctrl_c_raises_keyboard_interrupt(search):
    handler = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()  # it gets its turn only if the search lets other threads run
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, handler)


def crowded_model():
    model = bt.csp.Model()
    pigeons = model.variables("pigeon", 20, 1, 19)
    model.require(one != other for one, other in itertools.combinations(pigeons, 2))
    return model


@pytest.mark.parametrize("model", [creeping_model(10**15), crowded_model()])
def test_a_signal_is_heeded_while_a_predicate_is_not_called(model):
    model.require(bt.csp.predicate(model.variables("idle", 2, 1, 1000), lambda a, b: a != b))
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    try:
        with pytest.raises(KeyboardInterrupt):
            bt.count(model, progress=False)
    finally:
        signal.signal(signal.SIGALRM, handler)


class Counting(Bits):
    """Strings with at most two ones."""

    def __init__(self, n):
        super().__init__(n)
        self.ones = 0
        self.moves_made = 0

    def allows(self, bit):
        return self.ones + bit <= 2

    def apply(self, bit):
        self.bits.append(bit)
        self.ones += bit
        self.moves_made += 1

    def undo(self, bit):
        self.ones -= self.bits.pop()


def test_check_passes_sound_problems():
    for problem in (Queens(6), Knapsack(), Jugs()):
        report = bt.check(problem)
        assert report
        assert (report.covers_whole_tree, report.warnings) == (True, [])
    assert bt.check(Jugs()).optional_members == ["state_key"]


def test_check_only_warns_of_an_attribute_that_no_member_sees():
    report = bt.check(Counting(4))
    assert report
    assert "self.moves_made" in str(report)


def test_check_names_the_attribute_and_the_moves():
    report = bt.check(variant(Counting, undo=Bits.undo)(4))
    assert not report
    (fault,) = [fault for fault in report.faults if fault.attribute == "ones"]
    assert (fault.kind, fault.path) == ("undo", ["1"])
    assert "self.ones is 1, but it was 0" in str(report)


def test_check_names_a_list_that_belongs_to_the_class():
    fault = bt.check(variant(Bits, bits=[], n=3, __init__=returns(None))()).faults[0]
    assert (fault.kind, fault.attribute) == ("shared_state", "bits")


def test_check_explains_a_float_that_does_not_come_back():
    problem = variant(Counting, view=lambda self: str(self.ones))(4)
    problem.ones = 0.1
    assert "undo(self, move, saved)" in str(bt.check(problem))
    assert "saved" not in str(bt.check(variant(Counting, undo=Bits.undo)(4)))


def test_check_blames_undo_for_the_error_that_follows_from_it():
    report = bt.check(variant(Knapsack, undo=lambda self, bit: self.bits.append(0))())
    assert report.faults[0].attribute == "bits"


@pytest.mark.parametrize(
    ("problem", "kind"),
    [
        (variant(Knapsack, bound=returns(0))(), "bound"),
        (variant(Queens, state_key=lambda self: len(self.columns))(5), "state_key"),
        (variant(Bits, moves_left=returns(9))(3), "moves_left"),
        (variant(Bits, solution=lambda self: sum(self.bits))(3), "repeated_solution"),
        (variant(Queens, conflicts_of=returns([]))(6), "conflicts"),
    ],
)
def test_check_finds_the_other_faults(problem, kind):
    assert [fault.kind for fault in bt.check(problem).faults] == [kind]


def test_check_suspects_a_cycle_where_a_key_is_missing():
    members = {name: getattr(Jugs, name) for name in ("__init__", "candidates", "apply", "undo")}
    unkeyed = type("Unkeyed", (), {**members, "is_complete": lambda self: False})
    report = bt.check(unkeyed(), time_limit=4)
    assert "add state_key()" in repr(report)
