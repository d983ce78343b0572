"""Pictures, scripts, the manual's page and the notebook."""

import doctest
import html
import json
import re
import sys
from xml.etree import ElementTree

import pytest

import backtrack as bt
from problems import ROOT, Knapsack, Queens, python, variant

QUEENS = ROOT / "apps/python/examples/queens.py"


def test_a_trace_uses_the_problems_words(tmp_path):
    problem = variant(
        Queens,
        describe=lambda self, column: f"<{column}>",
        explain=lambda self, column: f"see row {self.attackers(column)[0]}",
        node_facts=lambda self: bt.NodeFacts([bt.Step("a rule", "a loss")], "stuck"),
    )(4)
    trace = bt.trace(problem, bt.first)
    for words in ("apply <1>", "see row 0", "stuck", "solution: [1, 3, 0, 2]"):
        assert words in str(trace)
    assert "[2, 0, 3, 1]" not in str(trace)
    assert "apply &lt;1&gt;" in trace._repr_html_()
    trace.save(tmp_path / "trace.jsonl")
    events = map(json.loads, (tmp_path / "trace.jsonl").read_text().splitlines())
    assert any([1, 3, 0, 2] in event.values() for event in events)


def test_a_long_trace_is_cut_in_a_notebook_and_says_so():
    trace = bt.trace(Queens(7))
    assert len(repr(trace).splitlines()) == 2001 < len(str(trace).splitlines())
    assert "cut short" in trace._repr_html_()


def board(self):
    grid = bt.Grid(4, 4, row_names="abcd", edges=[((0, 0), (1, 1))], gauges=[("<load>", 0.5)])
    grid[0, 0] = bt.Cell("é", "given")
    return grid


def graph(self):
    return bt.GraphView(["<a>", bt.Vertex("b", color=2, note="é")], [bt.Edge(0, 1, "placed", "7")])


@pytest.mark.parametrize("view", [board, graph, lambda self: [["é", None]], lambda self: "é"])
def test_each_kind_of_view_is_drawn(view):
    far = bt.MoveFacts("far", (99, 99), (0, 0))
    problem = variant(Queens, view=view, move_facts=lambda self, column: far)(4)
    assert "é" in "".join(ElementTree.fromstring(bt.tree(problem)._repr_svg_()).itertext())
    assert re.search(r"é|\\u00e9", bt.explore(problem)._repr_html_())


def test_a_tree_is_saved_by_its_extension_as_the_problem_was(tmp_path):
    problem = Queens(4)
    tree = bt.tree(problem, max_boxes=9)
    problem.n = 1
    assert "max_boxes" in " ".join(tree.notes)
    for name, sign in (("t.svg", "<svg"), ("t.dot", "digraph"), ("t.txt", repr(tree))):
        tree.save(tmp_path / name)
        assert sign in (tmp_path / name).read_text()
    assert repr(tree) == repr(bt.tree(Queens(4), max_boxes=9))
    with pytest.raises(ValueError, match=".svg"):
        tree.save(tmp_path / "t.png")


def test_a_problem_with_a_cost_is_shown_optimizing():
    assert "bound" in str(bt.trace(Knapsack()))
    assert "bound" not in str(bt.trace(Knapsack(), bt.count))


def test_a_queue_is_one_tree_with_the_problems_notes_and_goal():
    facts = bt.NodeFacts(note="a note", goal=[["G", None]])
    problem = variant(Knapsack, node_facts=lambda self: facts)()
    for order in ("best-first", "breadth-first", "beam"):
        tree = repr(bt.tree(problem, order=order))
        tried = bt.run(bt.best, problem, order=order).statistics.tried
        assert len(re.findall(r"─ (?!round)", tree)) == tried
        for words in ("goal: G", ", a note)", "expanded 2nd", "which is the optimum"):
            assert words in tree
        assert '"exits"' in html.unescape(bt.explore(problem, order=order)._repr_html_())


class Ferry:
    """Two crossings, each by the fast or the slow boat, for the same fare."""

    never_cycles = True

    def __init__(self):
        self.hours = []

    def candidates(self):
        return [1, 3]

    def apply(self, hours):
        self.hours.append(hours)

    def undo(self, hours):
        self.hours.pop()

    def is_complete(self):
        return len(self.hours) == 2

    def cost(self):
        return len(self.hours)

    def cost_so_far(self):
        return len(self.hours)

    def state_key(self):
        return f"bank {len(self.hours)}"

    def resources(self):
        return (sum(self.hours),)

    def view(self):
        return bt.GraphView(["near", "far"], [bt.Edge(0, 1, is_arrow=True)])


@pytest.mark.parametrize("order", ["depth-first", "best-first", "beam"])
def test_a_dominated_node_names_its_key_and_the_earlier_node(order):
    reason = r"try 1 has the same key \(bank 1\), .*: cost 1, resources \W*1.*3\W* here"
    assert re.search(reason, str(bt.trace(Ferry(), order=order)))
    assert 'class="head"' in bt.tree(Ferry(), order=order)._repr_svg_()


def test_the_explorer_stands_in_a_sandbox_of_its_own(tmp_path):
    explorer = bt.explore(Queens(4), title='"></iframe>')
    explorer.save(tmp_path / "page.html")
    shown = explorer._repr_html_()
    assert re.findall(r"</?\w+", shown) == ["<div", "<iframe", "</iframe", "</div"]
    assert 'sandbox="allow-scripts allow-downloads"' in shown
    page = html.unescape(re.search(r'srcdoc="([^"]*)"', shown)[1])
    assert page == (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("words", "exit_code", "shown"),
    [
        ("8 --count --stats", 0, "2,057"),
        ("4", 0, "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"),
        ("4 --format json", 0, "[[1,3,0,2],[2,0,3,1]]\n"),
        ("6 --nth 2", 0, "[2, 5, 1, 4, 0, 3]\n"),
        ("4 --trace", 0, "solution: [1, 3, 0, 2]"),
        ("5 --check", 0, "No fault found."),
        ("4..5 --compare", 0, "54"),
        ("--help", 0, "Place n queens"),
        ("12 --count --node-limit 100", 3, "at least"),
        ("--count", 2, "expected N"),
        ("8 --threads 2", 2, "one thread"),
    ],
)
def test_a_script_has_the_shared_command_line(words, exit_code, shown):
    ran = python(QUEENS, *words.split())
    assert shown in ran.stdout + ran.stderr
    assert ran.returncode == exit_code


def test_a_script_resumes_a_listing_and_shards_a_count(tmp_path):
    listing = [QUEENS, 7, "--checkpoint", "c.json", "--output", "out.txt"]
    assert python(*listing, "--node-limit", 200, cwd=tmp_path).returncode == 3
    assert python(*listing, cwd=tmp_path).returncode == 0
    assert (tmp_path / "out.txt").read_text() == python(QUEENS, 7).stdout
    for i in (1, 2):
        python(QUEENS, 8, "--count", "--shard", f"{i}/2", "--checkpoint", tmp_path / f"{i}.json")
    assert bt.merge([tmp_path / "1.json", tmp_path / "2.json"]) == 92


def run_script(tmp_path, source, *words):
    file = tmp_path / "script.py"
    lines = [
        f"import sys; sys.path.append({str(ROOT / 'tests/python')!r})",
        "import backtrack as bt",
    ]
    file.write_text("\n".join([*lines, "from problems import *", source]))
    return python(file, *words)


def test_a_script_shows_a_members_traceback_and_a_broken_attribute(tmp_path):
    ran = run_script(tmp_path, "bt.main(variant(Bits, undo=lambda self, bit: 1 / 0))", 2)
    assert ran.returncode == 1
    assert re.search(r"(?s)Traceback.*in <lambda>.*ZeroDivisionError", ran.stderr)
    ran = run_script(tmp_path, "bt.main(variant(Bits, undo=lambda self, bit: None))", 2, "--check")
    assert ran.returncode == 1
    assert "self.bits is" in ran.stdout


def test_a_script_optimizes_a_class_or_a_model(tmp_path):
    valued = "bt.main(variant(Knapsack, maximizes_value=True))"
    assert run_script(tmp_path, valued).stdout == "[0, 1, 1, 0, 1]\nvalue: 16\n"
    source = """def change(total: int, coins: list[int]):
        if total < 0:
            raise ValueError("the total cannot be negative")
        model = bt.csp.Model()
        counts = [model.variable(f"of{coin}", 0, total) for coin in coins]
        model.require(sum(coin * count for coin, count in zip(coins, counts)) == total)
        model.minimize(sum(counts))
        return model\nbt.main(change)"""
    ran = run_script(tmp_path, source, 30, 1, 15, 25, "--threads", 2)
    assert ran.stdout == "of1=0, of15=2, of25=0\ncost: 2\n"
    ran = run_script(tmp_path, source, 30, 1, 15, 25, "--inference", "forward", "--format", "json")
    assert json.loads(ran.stdout) == {"cost": 2, "solution": [0, 2, 0], "bound": 2, "gap": 0}
    for words, cause in ((["x", 1], "TOTAL must be an integer"), (["--", -1, 1], "negative")):
        ran = run_script(tmp_path, source, *words)
        assert (ran.returncode, cause in ran.stderr) == (2, True)


def test_the_manual_shows_what_happens():
    page = (ROOT / "docs/python.md").read_text()
    names = {}
    for source in re.findall(r"(?s)```python\n(.*?)```", page):
        exec(source, names)
    sessions = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", page))
    test = doctest.DocTestParser().get_doctest(sessions, names, "the manual", "python.md", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed == 0 < attempted


def test_the_notebook_runs_and_draws(tmp_path, monkeypatch):
    import nbclient
    import nbformat

    kernel = tmp_path / "kernels/python3"
    kernel.mkdir(parents=True)
    command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": command, "display_name": "Python"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))

    notebook = nbformat.read(ROOT / "apps/python/examples/backtracking.ipynb", as_version=4)
    with_bar = "bt.run(bt.count, Queens(20), time_limit=1, progress=True).status"
    notebook.cells.append(nbformat.v4.new_code_cell(with_bar))
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert outputs.count("<iframe") == 2
    for shown in ("(92, [0, 4, 7", "self.falling is", "image/svg+xml", "109,601", "S=9, E=5"):
        assert shown in outputs
    assert [output.output_type for output in notebook.cells[-1].outputs] == [
        "display_data",
        "execute_result",
    ]


def test_a_comparison_varies_only_the_first_argument_of_a_script(tmp_path):
    script = tmp_path / "ones.py"
    script.write_text(f"""if True:
        import sys
        sys.path.insert(0, {str(ROOT / "tests/python")!r})
        import backtrack as bt
        from problems import Bits, variant
        def make(n=3, ones=1):
            return variant(Bits, is_complete=lambda s: len(s.bits) == n and sum(s.bits) == ones,
                           candidates=lambda s: [0, 1] if len(s.bits) < n else [])(n)
        bt.main(make)""")
    table = python(script, "4..5", 2, "--compare", "--format=csv").stdout
    assert [row.split(",")[:3] for row in table.splitlines()[1:]] == [
        ["4", "search", "6"],
        ["5", "search", "10"],
    ]


def test_the_script_of_a_model_can_jump_back(tmp_path):
    script = tmp_path / "three.py"
    script.write_text("""if True:
        import backtrack as bt
        def make():
            model = bt.csp.Model()
            model.require(bt.csp.all_different(model.variables("x", 3, 1, 3)))
            return model
        bt.main(make)""")
    assert python(script, "--count", "--backtracking=conflict").stdout == "6\n"
    table = python(script, "--compare", "--backtracking=chronological,conflict").stdout
    assert "chronological" in table
    assert "conflict" in table
