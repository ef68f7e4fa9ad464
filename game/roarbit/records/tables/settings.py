"""Values that belong to this computer. No exchange file carries them, and no restore replaces them."""

import json
from typing import Any

from roarbit.records.storage.database import Database

CLINIC_FOLDER = "clinic_folder"


class LocalSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> Any:
        return json.loads(self._database.value("SELECT body FROM settings WHERE key = ?", key) or "null")

    def put(self, key: str, value: Any) -> None:
        self._database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))

    @property
    def computer(self) -> str:
        """This computer's random id."""
        return self.get("computer")
