"""`queens.count(n, gpu=True)`, which a machine without a GPU must refuse."""

import os
import subprocess
import sys

import pytest

import backtrack as bt


@pytest.fixture
def gpu():
    try:
        bt.queens.count(4, gpu=True)
    except ValueError as reason:
        pytest.skip(str(reason))


def test_a_count_without_a_gpu_is_refused():
    ran = subprocess.run(
        [sys.executable, "-c", "import backtrack; backtrack.queens.count(8, gpu=True)"],
        env=os.environ | {"CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    error = ran.stderr.splitlines()[-1]
    assert error.startswith("ValueError") and "GPU" in error


def test_what_a_gpu_cannot_count_is_refused():
    with pytest.raises(ValueError, match="gpu= takes n up to 28"):
        bt.queens.count(29, place=["a1"], gpu=True)
    with pytest.raises(ValueError, match="no solution_limit="):
        bt.queens.count(8, gpu=True, solution_limit=5)


def test_a_gpu_gives_the_published_counts(gpu):
    assert bt.queens.count(19, gpu=True) == 4968057848
    assert bt.queens.count(8, place=["b4", "d5"], gpu=True) == 2


def test_the_cpu_resumes_what_a_gpu_began(gpu, tmp_path):
    checkpoint = tmp_path / "count.json"
    with pytest.raises(bt.Stopped):
        bt.queens.count(17, gpu=True, checkpoint=checkpoint, node_limit=500)
    assert bt.queens.count(17, checkpoint=checkpoint) == 95815104
