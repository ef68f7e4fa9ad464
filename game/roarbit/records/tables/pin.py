"""The PIN that keeps one family from another's records. It guards the screens, and encrypts nothing."""

import hmac
import math
import re
import secrets
import time

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from roarbit.errors import UserError
from roarbit.phrasing import count_of
from roarbit.records.storage.database import Database
from roarbit.records.tables.settings import CLINIC_FOLDER, LocalSettings

SHORTEST, LONGEST = 4, 8
FREE_GUESSES = 5
FROM_ELSEWHERE = "from_elsewhere"
"""The state key that marks a child whose first tries on this computer came in a file."""
_MOST_SIBLINGS = 6
_IS_CLINIC = "is_clinic"
_FIRST_WAIT_S, _LONGEST_WAIT_S = 30, 900


def _hash_of(pin: str, salt: str) -> str:
    return Scrypt(bytes.fromhex(salt), 32, n=2**14, r=8, p=1).derive(pin.encode(errors="replace")).hex()


class Pin:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._settings = LocalSettings(database)

    def is_needed(self) -> bool:
        """Whether this computer holds more than one child, or is a clinic's."""
        value = self._database.value
        if value("SELECT count(DISTINCT child) FROM aliases") > 1 or value("SELECT 1 FROM groups"):
            return True
        has_played, has_had_live_session = self._database.rows(
            "SELECT count(*), count(cueing) FROM attempts WHERE computer = ?", self._settings.computer
        )[0]
        is_from_elsewhere = value("SELECT 1 FROM documents WHERE kind = 'state' AND key = ?", FROM_ELSEWHERE)
        return bool(has_had_live_session or (is_from_elsewhere and not has_played))

    def guards_children(self) -> bool:
        """Whether the game needs the PIN before it names a child or plays as one. At a home it does not."""
        return self.is_set() and self.is_at_clinic()

    def is_at_clinic(self) -> bool:
        """What an adult has said. Until then, True unless all that is here could be one family's."""
        if (said := self._settings.get(_IS_CLINIC)) is not None:
            return said
        return bool(self._settings.get(CLINIC_FOLDER)) or bool(
            self._database.value(
                """SELECT (SELECT count(DISTINCT child) FROM aliases) > ?3
                OR EXISTS (SELECT 1 FROM groups)
                OR EXISTS (SELECT 1 FROM attempts WHERE computer = ?1 AND cueing IS NOT NULL)
                OR EXISTS (
                    SELECT 1 FROM documents JOIN aliases ON id = documents.child
                    WHERE kind = 'state' AND key = ?2 AND NOT EXISTS (
                        SELECT 1 FROM attempts WHERE attempts.child = aliases.child AND computer = ?1
                    )
                )
                OR NOT EXISTS (SELECT 1 FROM attempts WHERE cueing IS NULL)""",
                *(self._settings.computer, FROM_ELSEWHERE, _MOST_SIBLINGS),
            )
        )

    def set_place(self, *, is_at_clinic: bool, unless_said: bool = False) -> None:
        if not unless_said or self._settings.get(_IS_CLINIC) is None:
            self._settings.put(_IS_CLINIC, is_at_clinic)

    def is_set(self) -> bool:
        return self._settings.get("pin") is not None

    def set(self, pin: str) -> None:
        if not re.fullmatch(f"[0-9]{{{SHORTEST},{LONGEST}}}", pin):
            raise UserError(f"A PIN has {SHORTEST} to {LONGEST} digits.")
        salt = secrets.token_hex(16)
        with self._database.transaction():
            self.reset()
            self._settings.put("pin", [salt, _hash_of(pin, salt)])

    def reset(self) -> None:
        """Forgets the PIN, and the wrong guesses at it."""
        with self._database.transaction():
            for key in ("pin", "wrong_pins"):
                self._settings.put(key, None)

    def wait_s(self) -> int:
        """Seconds until the next guess is taken. The wait doubles with each wrong one after the first few."""
        wrong, last_at = self._settings.get("wrong_pins") or (0, 0)
        if wrong < FREE_GUESSES:
            return 0
        wait_s = min(_FIRST_WAIT_S * 2 ** (wrong - FREE_GUESSES), _LONGEST_WAIT_S)
        return max(math.ceil(wait_s - abs(time.time() - last_at)), 0)  # a clock put back locks nobody out

    def matches(self, pin: str) -> bool:
        """False if no PIN is set. Raises `UserError` during a wait, even for the right PIN."""
        with self._database.transaction():
            if wait_s := self.wait_s():
                raise UserError(f"Too many wrong PINs. Try again in {count_of(wait_s, 'second')}.")
            if not self.is_set():
                return False
            salt, expected = self._settings.get("pin")
            is_right = hmac.compare_digest(_hash_of(pin, salt), expected)
            wrong, _ = self._settings.get("wrong_pins") or (0, 0)
            self._settings.put("wrong_pins", None if is_right else [wrong + 1, time.time()])
        return is_right
