"""The settings that belong to this computer, not to a child."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Any

from roarbit import paths
from roarbit.errors import UserError
from roarbit.turns.worker import Worker

_FILE_NAME = "settings.json"
LOUDEST = 10


@dataclass(frozen=True)
class Settings:
    volume: int = 9
    reduced_motion: bool = False
    full_screen: bool = False
    microphone: str = ""
    """The device's name, or empty for the system's default."""

    @classmethod
    def load(cls) -> "Settings":
        """A missing or unreadable setting takes its default, so that a bad file never stops the game."""
        try:
            stored = dict(json.loads((paths.data_dir() / _FILE_NAME).read_bytes()))
        except (OSError, ValueError, TypeError, UserError):
            return cls()
        values: dict[str, Any] = {
            name: stored[name] if type(stored.get(name)) is type(default) else default
            for name, default in asdict(cls()).items()
        }
        values["volume"] = max(0, min(LOUDEST, values["volume"]))
        return cls(**values)

    def save(self) -> None:
        with paths.replacing(paths.data_dir() / _FILE_NAME) as file:
            file.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")


class Preferences:
    """The settings in force. A change is saved in the background."""

    def __init__(self, worker: Worker) -> None:
        self.settings = Settings.load()
        self.adult_judges = False
        """This is never saved, so that the scorer judges a child who later starts the game alone."""
        self._worker = worker

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._worker.save(lambda _: self.settings.save())
