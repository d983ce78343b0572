"""A script that is killed at random moments resumes to the result of a whole run."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from problems import ROOT, python

KILLS = int(os.environ.get("BACKTRACK_KILLS", "3"))
LONGEST_DELAY = 0.02

SCRIPT = f"""
import sys
sys.path.insert(0, {str(ROOT / "tests/python")!r})
import backtrack as bt
from problems import Bits, Queens

class Sums(Bits):
    def total(self):
        return sum(place * bit for place, bit in enumerate(self.bits))
    def candidates(self):
        return [0, 1] if len(self.bits) < self.n else []
    def is_complete(self):
        return len(self.bits) == self.n and self.total() == 8 * self.n
    def state_key(self):
        return len(self.bits), self.total()

def make(kind: str):
    return Sums(50) if kind == "keyed" else Queens(9)

bt.main(make)
"""


def stored():
    checkpoint = Path("c.json")
    return checkpoint.read_bytes() if checkpoint.exists() else None


def kill_after_a_save(command, delay):
    """Returns the exit code, which is 0 if the search has ended first."""
    before = stored()
    job = subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL)
    while job.poll() is None and stored() == before:
        time.sleep(0.002)
    time.sleep(delay)
    job.kill()
    return job.wait()


@pytest.mark.parametrize("words", [["queens"], ["keyed", "--count"]])
def test_a_script_survives_kills(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("script.py").write_text(SCRIPT)
    whole = python("script.py", *words).stdout
    assert len(whole) > 5
    command = [
        "script.py",
        *words,
        "--checkpoint=c.json",
        "--checkpoint-every=0.001",
        "--output=out",
    ]

    chance = random.Random(7)
    kills = 0
    for _ in range(50 * KILLS):
        exit_code = kill_after_a_save(command, chance.uniform(0, LONGEST_DELAY))
        assert exit_code in (0, -signal.SIGKILL)
        if exit_code == 0:
            assert Path("out").read_text() == whole
            Path("c.json").unlink()
        else:
            kills += 1
        if kills == KILLS:
            break
    assert kills == KILLS
    assert python(*command).returncode == 0
    assert Path("out").read_text() == whole


def test_sigterm_ends_a_search_in_cpp_only_after_it_has_saved(tmp_path):
    script = """if True:
        import signal, backtrack as bt
        def terminate(progress):
            signal.raise_signal(signal.SIGTERM)
        bt.queens.count(24, threads=1, checkpoint="c.json", progress=terminate)"""
    assert python("-c", script, cwd=tmp_path).returncode == -signal.SIGTERM
    assert "tasks" in (tmp_path / "c.json").read_text()
