"""A checkpoint is refused if what the problem reads has changed, and resumes if it has not."""

import math
import os
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

import backtrack as bt
from backtrack import _checkpoints, csp

# Each case defines `wanted`, or changes the class. `$` stands for the number of ones.
BITS = """
import argparse, collections, dataclasses, datetime, enum, fractions, functools, logging
import operator, os, re, sys, threading, time, types
import backtrack as bt

class Bits:
    def __init__(self):
        self.bits = []
    def candidates(self):
        return [0, 1] if len(self.bits) < 10 else []
    def apply(self, bit):
        self.bits.append(bit)
    def undo(self, bit):
        self.bits.pop()
    def is_complete(self):
        return len(self.bits) == 10 and sum(self.bits) == wanted(self)

make = Bits
"""

CHANGES = {
    "global": ("ONES", "ONES = $\ndef wanted(p): return ONES"),
    "global in a comprehension": ("ONES", "ONES = $\ndef wanted(p): return [ONES for _ in 'x'][0]"),
    "helper's code": ("inner", "def inner(): return $\ndef wanted(p): return inner()"),
    "default": ("ones", "N = $\ndef wanted(p, ones=N): return ones"),
    "keyword default": ("ones", "N = $\ndef wanted(p, *, ones=N): return ones"),
    "lambdas of one line": ("wanted", "wanted = {5: lambda p: 5, 2: lambda p: 2}[$]"),
    "function attribute": (
        "rule",
        "def wanted(p): return p.rule()\ndef make():\n p = Bits(); p.rule = lambda: $; return p",
    ),
    "dataclass in the class": (
        "config",
        "@dataclasses.dataclass\nclass Config: ones: int\n"
        "Bits.config = Config($)\ndef wanted(p): return p.config.ones",
    ),
    "closure of a method": (
        "ones",
        "def make(ones=$):\n class Closed(Bits):\n  def is_complete(self):\n"
        "   return len(self.bits) == 10 and sum(self.bits) == ones\n return Closed()",
    ),
    "helper class": (
        "ones",
        "class Rule:\n @property\n def ones(self): return $\ndef wanted(p): return Rule().ones",
    ),
    "special method": (
        "__len__",
        "class Sized(Bits):\n def __len__(self): return $\nmake = Sized\nwanted = len",
    ),
    "cached helper": (
        "ONES",
        "ONES = $\n@functools.cache\ndef ones(): return ONES\ndef wanted(p): return ones()",
    ),
    "partial": ("wanted", "wanted = functools.partial(lambda n, p: n, $)"),
    "bound method": ("get", "get = {0: $}.get\ndef wanted(p): return get(0)"),
    "enum": ("ONES", "class E(enum.Enum): ONES = $\ndef wanted(p): return E.ONES.value"),
    "named tuple": (
        "C",
        "C = collections.namedtuple('Config', 'ones')($)\ndef wanted(p): return C.ones",
    ),
    "library's data": ("F", "F = fractions.Fraction($)\ndef wanted(p): return F"),
    "pattern": ("R", "R = re.compile('x{$}')\ndef wanted(p): return R.match('x' * 9).end()"),
    "namespace": ("C", "C = types.SimpleNamespace(ones=$)\ndef wanted(p): return C.ones"),
    "arguments": ("ones", "A = argparse.Namespace(ones=$)\ndef wanted(p): return A.ones"),
    "module": (
        "ONES",
        "config = types.ModuleType('config')\nconfig.ONES = $\ndef wanted(p): return config.ONES",
    ),
    "end of a long chain": (
        "HEAD",
        "class Link:\n def __init__(self, rest): self.rest = rest\n"
        "HEAD = $\nfor _ in range(3000): HEAD = Link(HEAD)\n"
        "def wanted(p):\n link = HEAD\n"
        " while isinstance(link, Link): link = link.rest\n return link",
    ),
    "beside a clock": ("X", "X = $ / 7\ndef wanted(p):\n time.time()\n return round(7 * X)"),
    "a time of the problem's own": (
        "END",
        "END = 1e6 + $ / 7\nBits.time = 1e6\ndef wanted(p): return round(7 * (END - p.time))",
    ),
    "beside a counter": (
        "S",
        "S = {'ones': $, 'calls': 0}\ndef wanted(p):\n S['calls'] += 1\n return S['ones']",
    ),
}

# Whatever these name may change while the search runs, or from one process to the next.
HARMLESS = """
CALLS = 0
CACHE = {}
STATISTICS = types.SimpleNamespace(calls=0)
START, TICK, TODAY = time.time(), time.perf_counter(), datetime.datetime.now()
LOG = open(f"{os.getpid()}.log", "w")
LOGGER = logging.getLogger(str(os.getpid()))
LOCK = threading.Lock()
ARGUMENTS = argparse.Namespace(ones=5, process=os.getpid())
WORDS = {word: {word, word * 2, None} for word in set("the order of a set")}
WORDS["rules"] = {lambda: 1, lambda: 2, lambda: 3, lambda: 4}

class Vertex:
    def __init__(self):
        self.neighbors = set()

GRAPH = [Vertex() for _ in range(50)]
for index, vertex in enumerate(GRAPH):
    vertex.neighbors |= {GRAPH[index - 1], GRAPH[index - 7], GRAPH[index - 20]}

def wanted(p, seen=[]):
    global CALLS
    CALLS += 1
    STATISTICS.calls += 1
    seen.append(object())
    with LOCK:
        print(time.time() - START, time.perf_counter() - TICK, TODAY, file=LOG, flush=True)
    LOGGER.debug("%s %s", len(WORDS), len(GRAPH) in {"a", "b", "c"})
    return CACHE.setdefault(tuple(p.bits), ARGUMENTS.ones)
"""

GLOBAL = CHANGES["global"][1]
FIXTURES = Path(__file__).parents[1] / "fixtures" / "python"


@pytest.fixture(autouse=True)
def as_in_a_new_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_checkpoints, "_ignored", set())
    monkeypatch.setattr(_checkpoints, "_before_search", {})


def module_of(case, ones=5):
    module = types.ModuleType("script")
    exec(BITS + case.replace("$", str(ones)), vars(module))
    return module


def script(case, *arguments, ones=5, hash_seed=1):
    Path("bits.py").write_text(BITS + case.replace("$", str(ones)))
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    command = [sys.executable, "-B", "bits.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def begin(problem):
    assert bt.run(bt.count, problem, checkpoint="c.json", node_limit=900).is_partial


@pytest.mark.parametrize(("name", "case"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_refused_by_name(name, case):
    begin(module_of(case).make())
    with pytest.raises(ValueError, match=rf"another search: .*\b{name}\b.* changed"):
        bt.count(module_of(case, ones=2).make(), checkpoint="c.json")
    assert bt.count(module_of(case).make(), checkpoint="c.json") == math.comb(10, 5)


def test_a_module_that_a_method_imports_is_compared():
    case = "def wanted(p):\n from config import ONES\n return ONES\n"
    case += "print(bt.count(Bits(), checkpoint='c.json'))"
    Path("config.py").write_text("ONES = 5")
    assert script(case).stdout == script(case).stdout == "252\n"
    Path("config.py").write_text("ONES = 2")
    assert "ONES changed" in script(case).stderr


def test_what_a_predicate_reads_is_compared():
    module = module_of("MOST = 5\ndef test(x, y): return x + y <= MOST")
    model = csp.Model()
    model.require(csp.predicate(model.variables("x", 2, 0, 9), module.test))
    assert bt.count(model, checkpoint="c.json") == bt.count(model, checkpoint="c.json") == 21
    module.MOST = 2
    with pytest.raises(ValueError, match="MOST changed"):
        bt.count(model, checkpoint="c.json")


def test_shards_of_different_problems_are_not_merged():
    bt.count(module_of(GLOBAL).make(), shard=(1, 2), checkpoint="1.json")
    bt.count(module_of(GLOBAL, ones=2).make(), shard=(2, 2), checkpoint="2.json")
    with pytest.raises(ValueError, match="2.json belongs to another search.*ONES changed"):
        bt.merge(["1.json", "2.json"])


def test_what_the_search_itself_changes_is_no_change():
    module = module_of(HARMLESS)
    with module.LOG:
        begin(module.make())
        begin(module.make())
        assert bt.count(module.make(), checkpoint="c.json") == 252
        for index in (1, 2):
            bt.count(module.make(), shard=(index, 2), checkpoint=f"{index}.json")
    assert bt.merge(["1.json", "2.json"]) == 252


def test_an_unchanged_script_resumes_in_another_process():
    case = HARMLESS + "print(bt.run(bt.count, Bits(), checkpoint='c.json', node_limit=800).value)"
    runs = [script(case, hash_seed=seed) for seed in (1, 2, 3)]
    assert [run.stderr for run in runs] == ["", "", ""]
    assert int(runs[0].stdout) < int(runs[1].stdout) < int(runs[2].stdout) == 252


def test_a_refused_file_resumes_once_the_variable_is_ignored():
    module = module_of("VERBOSE = 0\ndef wanted(p): return 5 + 0 * VERBOSE")
    begin(module.make())
    module.VERBOSE = 1
    with pytest.raises(ValueError, match=r"ignore_in_checkpoints\('VERBOSE'\)"):
        bt.count(module.make(), checkpoint="c.json")
    bt.ignore_in_checkpoints("VERBOSE")
    assert bt.count(module.make(), checkpoint="c.json") == 252
    with pytest.raises(TypeError, match="names"):
        bt.ignore_in_checkpoints(module.VERBOSE)


def test_the_command_line_compares_the_same():
    case = GLOBAL + "\nbt.main(Bits)"
    words = ("--count", "--checkpoint", "c.json")
    script(case, *words, "--node-limit", "900")
    assert "ONES changed" in script(case, *words, ones=2).stderr
    assert script(case, *words).stdout == "252\n"
    assert script("bt.ignore_in_checkpoints('ONES')\n" + case, *words).stdout == "252\n"
    os.remove("c.json.reads")
    assert "another search" in script(case, *words, ones=2).stderr
    assert script(case, *words).stdout == "252\n"


def test_files_of_commit_07adb2f_resume_and_merge():
    shutil.copytree(FIXTURES, ".", dirs_exist_ok=True)
    calls = """
print(bt.count(Bits(), checkpoint="call.json"))
bt.count(Bits(), shard=(2, 2), checkpoint="new.json")
print(bt.merge(["shard.json", "new.json"]))
bt.merge(["shard.json", "new.json", "new.json"])
"""
    run = script(GLOBAL + calls)
    assert run.stdout == "252\n252\n"
    assert "new.json repeats shard 2" in run.stderr
    run = script(GLOBAL + "\nbt.main(Bits)", "--count", "--checkpoint=script.json")
    assert run.stdout == "252\n"
