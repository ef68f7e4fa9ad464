import os
import subprocess
import sys

import librosa
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from roarbit_scoring.alignment.dtw import warp, warp_euclidean


def plain_dtw(costs):
    totals = np.full((len(costs) + 1, len(costs[0]) + 1), np.inf)
    totals[0, 0] = 0
    for state, row in enumerate(costs):
        for frame, cost in enumerate(row):
            before = min(totals[state, frame], totals[state, frame + 1], totals[state + 1, frame])
            totals[state + 1, frame + 1] = cost + before
    return totals[-1, -1]


def test_a_textbook_matrix_gives_its_known_path():
    attempt, template = np.array([[1], [3], [3], [8], [1]]), np.array([[2], [0], [0], [8], [7], [2]])
    (path,) = warp_euclidean(attempt, [template])
    assert path.cost == 9
    assert path.states.tolist() == [0, 1, 2, 3, 4, 5]
    assert path.frames.tolist() == [0, 1, 2, 3, 3, 4]


@settings(max_examples=150)
@given(st.integers(1, 14), st.integers(1, 14), st.integers(0, 2**16), st.booleans())
def test_the_path_is_whole_and_as_cheap_as_the_plain_algorithms(states, frames, seed, ties):
    costs = np.random.default_rng(seed).uniform(0, 3, (states, frames)).astype(np.float32)
    costs = costs.round() if ties else costs
    (path,) = warp(costs, [np.arange(states)])
    assert path.cost == pytest.approx(plain_dtw(costs), rel=1e-5)
    assert costs[path.states, path.frames].sum() == pytest.approx(path.cost, rel=1e-5)
    steps = np.column_stack([path.states, path.frames])
    assert steps[[0, -1]].tolist() == [[0, 0], [states - 1, frames - 1]]
    assert {tuple(step) for step in np.diff(steps, axis=0)} <= {(0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize("features", [2, 5, 12, 43])
def test_several_templates_in_one_call_match_librosa(features):
    rng = np.random.default_rng(features)
    attempt = rng.normal(size=(61, features)).astype(np.float32)
    templates = [rng.normal(size=(length, features)).astype(np.float32) for length in (1, 40, 97, 13)]
    for template, path in zip(templates, warp_euclidean(attempt, templates), strict=True):
        totals, steps = librosa.sequence.dtw(C=cdist(template, attempt))
        assert path.cost == pytest.approx(totals[-1, -1], rel=1e-5)
        assert np.column_stack([path.states, path.frames]).tolist() == steps[::-1].tolist()


def test_templates_can_share_and_repeat_states():
    costs = np.array([[0, 5, 0], [5, 0, 5]], np.float32)
    assert [path.cost for path in warp(costs, [np.array([0, 1, 0]), np.array([1, 0])])] == [0, 5]


@pytest.mark.parametrize("templates", [[], [np.array([], int)], [np.array([2])], [np.array([-1])]])
def test_a_template_that_the_costs_cannot_serve_is_refused(templates):
    with pytest.raises(ValueError, match="template"):
        warp(np.zeros((2, 3), np.float32), templates)


def test_it_runs_with_nowhere_to_keep_the_kernels(tmp_path):
    (tmp_path / "file").touch()
    program = (
        "import numpy as np; from roarbit_scoring.alignment import dtw;"
        "print(dtw._CACHE, dtw.warp(np.ones((2, 3)), [np.arange(2)])[0].cost)"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache")}
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "False 3.0\n"
    )
