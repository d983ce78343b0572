"""resources() and the beam, on the tour with time windows."""

import itertools
import random
import runpy

import pytest

import backtrack as bt
from problems import ROOT, python, variant

EXAMPLE = ROOT / "apps/python/examples/time_windows.py"
TWENTY_CITIES = ROOT / "tests/fixtures/time-windows/20-cities.txt"
TimedTour = runpy.run_path(str(EXAMPLE))["TimedTour"]


def random_tour(folder, seed, n=7):
    draw = random.Random(seed).randrange
    roads = [draw(1, 6) for _ in range(n * n)]
    starts = [draw(15) for _ in range(n - 1)]
    windows = [0, 99, *(time for start in starts for time in (start, start + draw(5, 20)))]
    file = folder / "cities.txt"
    file.write_text(" ".join(map(str, [n, *roads, *windows])))
    return TimedTour(str(file))


def lengths_by_oracle(problem):
    lengths = {}
    for middle in itertools.permutations(range(1, len(problem.road))):
        time = length = 0
        for a, b in itertools.pairwise((0, *middle, 0)):
            if time + problem.road[a][b] > problem.latest[b]:
                break
            time = max(time + problem.road[a][b], problem.earliest[b])
            length += problem.road[a][b]
        else:
            lengths[(*middle, 0)] = length
    return lengths


@pytest.mark.parametrize("order", ["depth-first", "best-first", "breadth-first", "beam"])
def test_random_tours_have_the_oracles_optimum_and_ties(tmp_path, order):
    for seed in range(15):
        problem = random_tour(tmp_path, seed)
        lengths = lengths_by_oracle(problem)
        least = min(lengths.values(), default=None)
        assert bt.run(bt.best, problem, order=order).cost == least
        ties = [list(tour) for tour, length in lengths.items() if length == least]
        assert list(bt.all_best(problem, order=order)) == ties
        assert bt.count(problem) == len(lengths)


def test_resources_spare_more_than_the_same_numbers_in_the_key():
    timed_key = variant(TimedTour, resources=None, state_key=lambda s: (s.open, s.city, s.time))
    with_resources = bt.run(bt.best, TimedTour(TWENTY_CITIES))
    with_key = bt.run(bt.best, timed_key(TWENTY_CITIES))
    assert with_resources.cost == with_key.cost == 288
    assert with_resources.statistics.nodes < with_key.statistics.nodes


def test_the_checker_finds_a_resource_with_the_wrong_sign():
    assert bt.check(TimedTour(TWENTY_CITIES), node_limit=1000)
    backward = variant(TimedTour, resources=lambda self: (-self.time,))
    assert bt.check(backward(TWENTY_CITIES), time_limit=100).faults[0].kind == "resources"


def test_resources_must_be_a_tuple_of_numbers():
    bare = variant(TimedTour, resources=lambda self: self.time)
    with pytest.raises(TypeError, match="tuple or list of numbers"):
        bt.best(bare(TWENTY_CITIES))


def test_the_script_resumes_a_beam(tmp_path):
    command = [EXAMPLE, TWENTY_CITIES, "--order", "beam"]
    whole = python(*command)
    assert "288" in whole.stdout
    saving = [*command, "--checkpoint", tmp_path / "c.json"]
    assert python(*saving, "--node-limit", 100).returncode == 3
    assert python(*saving).stdout == whole.stdout
