import os
import random
from contextlib import ExitStack

import pytest
from hypothesis import settings

from roarbit.records import Records
from roarbit_scoring import Scorer

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
os.environ["HF_HUB_CACHE"] = os.devnull  # so that no test finds a voice that this computer has downloaded
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's data"
    monkeypatch.setenv("ROARBIT_HOME", str(folder))
    monkeypatch.setenv("XDG_DOWNLOAD_DIR", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)  # Windows reads no variable
    monkeypatch.delenv("ROARBIT_CODE", raising=False)
    return folder


@pytest.fixture(autouse=True)
def same_deal_every_time():
    random.seed(0)


@pytest.fixture(scope="session")
def scorer():
    return Scorer.load()


@pytest.fixture
def records():
    with Records.open() as opened:
        yield opened


@pytest.fixture
def computer(tmp_path):
    """Makes the records of one more computer."""
    with ExitStack() as stack:

        def new():
            folder = tmp_path / f"computer-{len(list(tmp_path.iterdir()))}"
            folder.mkdir()
            records = stack.enter_context(Records.open(folder))
            records.database.run("PRAGMA synchronous = OFF")
            return records

        yield new


@pytest.fixture
def roarbit(capsys):
    """Runs a command in this process: (exit status, standard output, standard error)."""
    from roarbit.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        return (main([str(each) for each in arguments]), *capsys.readouterr())

    return run
