import json

import pytest

from roarbit_scoring.verdict.calibration import load_regressions


@pytest.mark.parametrize(("beside_th", "quality"), [(-9, 4), (-1, 1), (2, -2)])
def test_a_veto_lowers_a_quality_and_never_raises_one(tmp_path, beside_th, quality):
    veto = {"intercept": 0, "weights": {"beside_th": -1}}
    stored = {"intercept": 1, "weights": {"peak": 2}, "offsets": {"coda": 1}, "vetoes": {"th": veto}}
    (file := tmp_path / "calibration.json").write_text(json.dumps({"roarbit": stored}))
    assert load_regressions(file)["roarbit"]({"peak": 1, "beside_th": beside_th}, "coda") == quality
