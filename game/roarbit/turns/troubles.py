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
"""A child can fix clipping, so the aliens first ask for a softer voice, and the adult is told later."""


class Troubles:
    """One instance lasts while the game is open, so that a family that can change nothing is not nagged."""

    def __init__(self) -> None:
        self._streak: list[str | None] = []
        self._told: set[str | None] = {_CHILD_CAN_MEND, _OTHER_VOICE}

    def note(self, reason: str | None, *, other_voice: bool) -> None:
        """Counts a spoken try. `reason` is why it was not judged, or None if it was."""
        trouble = _OTHER_VOICE if other_voice else reason
        self._streak = [*(self._streak if trouble in self._streak else ()), trouble]

    def take(self) -> str | None:
        """Returns the advice that is due, if any, and starts counting afresh."""
        trouble = self._streak[0] if self._streak else None
        if trouble not in _ADVICE or len(self._streak) < (
            _IN_A_ROW_ONCE_TOLD if trouble in self._told else _IN_A_ROW
        ):
            return None
        self._streak = []
        self._told.add(trouble)
        return _ADVICE[trouble]
