"""Notices when asking the child again will not be enough, and says what a grown-up can change."""

from roarbit.audio.advice import FOR_THE_JUDGE
from roarbit_scoring.results import Reason

_OTHER_VOICE = "other voice"
_ADVICE: dict[str | None, str] = {
    reason: f'{advice} "Test the room", in the grown-ups\' settings, shows how much it helps.'
    for reason, advice in FOR_THE_JUDGE.items()
} | {
    _OTHER_VOICE: (
        "The last tries sounded like a deeper voice than your child's, so they were not counted. Let your "
        "child answer alone. If it was their voice, check their age in the grown-ups' corner, or turn on "
        '"A grown-up judges".'
    )
}
_IN_A_ROW, _IN_A_ROW_ONCE_TOLD = 2, 4
_CHILD_CAN_MEND = Reason.CLIPPED
"""The aliens ask for a softer voice first."""


class Troubles:
    """One lasts as long as the game is open, so that a family that can change nothing is not nagged."""

    def __init__(self) -> None:
        self._run: list[str | None] = []
        self._told: set[str | None] = {_CHILD_CAN_MEND, _OTHER_VOICE}

    def note(self, reason: str | None, *, other_voice: bool) -> None:
        """Each spoken try, with why it was not judged."""
        trouble = _OTHER_VOICE if other_voice else reason
        self._run = [*(self._run if trouble in self._run else ()), trouble]

    def take(self) -> str | None:
        """The advice that is due, once."""
        trouble = self._run[0] if self._run else None
        if trouble not in _ADVICE or len(self._run) < (
            _IN_A_ROW_ONCE_TOLD if trouble in self._told else _IN_A_ROW
        ):
            return None
        self._run = []
        self._told.add(trouble)
        return _ADVICE[trouble]
