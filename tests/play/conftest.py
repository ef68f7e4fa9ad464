import pygame
import pytest

from tests.support.stage import Stage


@pytest.fixture
def stage(scorer, monkeypatch):
    monkeypatch.setattr("roarbit.turns.worker._load_scorer", lambda: scorer)
    made = Stage((640, 360))
    yield made
    made.shell.close()
    pygame.mixer.quit()


@pytest.fixture
def mia(records):
    return records.children.add("Mia")
