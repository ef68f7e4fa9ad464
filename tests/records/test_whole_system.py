import pytest

from tests.support.whole_system import run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(4))
def test_no_home_gets_anothers_child_the_past_stays_put_and_every_reader_gets_everything(tmp_path, seed):
    done = run(seed, 150, tmp_path)
    assert done["past figures compared"] > 100
    assert min(done["readers with everything"], done["join"], done["play"], done["thin"]) > 0
