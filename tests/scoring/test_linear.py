import numpy as np
import pytest

from roarbit_scoring.acoustics.linear import Linear


@pytest.mark.parametrize(("rows", "inputs", "outputs"), [(1, 240, 384), (37, 1152, 384), (80, 384, 897)])
def test_integers_and_floats_give_the_same_product_near_the_exact_one(rows, inputs, outputs):
    rng = np.random.default_rng(rows)
    x, weight, bias = (
        rng.standard_normal(shape, np.float32) for shape in ((rows, inputs), (inputs, outputs), outputs)
    )
    x *= np.geomspace(1, 1000, rows, dtype=np.float32)[:, None]
    by_integers, by_floats = (Linear(weight, bias, by_integers=each)(x) for each in (True, False))
    exact = x @ weight + bias
    assert np.array_equal(by_integers, by_floats)
    assert (np.linalg.norm(by_integers - exact, axis=1) < 0.02 * np.linalg.norm(exact, axis=1)).all()


def test_a_row_of_zeros_gives_the_bias():
    linear = Linear(np.ones((8, 3), np.float32), np.arange(3, dtype=np.float32), by_integers=True)
    assert linear(np.zeros((1, 8), np.float32)).tolist() == [[0, 1, 2]]
