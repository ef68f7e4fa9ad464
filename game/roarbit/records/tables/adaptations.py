"""What the scorer has learned of each child and sound from the SLP's ratings."""

from dataclasses import asdict, dataclass

from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Documents
from roarbit.records.tables.children import Child, Children


@dataclass(frozen=True)
class Refit:
    adaptation: str
    """For `Adaptation.from_json`."""
    day: str
    ratings: int
    agreed_before: int
    agreed_after: int
    false_praise_before: int
    false_praise_after: int


class Adaptations:
    """Keeps the refit in use and the one before it."""

    def __init__(self, database: Database) -> None:
        self._children = Children(database)
        self._documents = Documents(database)

    def refits(self, child: Child, sound: str) -> list[Refit]:
        """The one in use first."""
        return [Refit(**each) for each in self._documents.get("adaptation", child.id, sound) or []]

    def current(self, child: Child, sound: str) -> str | None:
        """For `Adaptation.from_json`; None while the scorer is the standard one."""
        return next((refit.adaptation for refit in self.refits(child, sound)), None)

    def adopt(self, child: Child, sound: str, refit: Refit) -> None:
        """Adopting the fit that is in use changes nothing, so one undo takes it back."""
        if refit.adaptation != self.current(child, sound):
            self._store(child, sound, [refit, *self.refits(child, sound)[:1]])

    def undo(self, child: Child, sound: str) -> None:
        self._store(child, sound, self.refits(child, sound)[1:])

    def _store(self, child: Child, sound: str, refits: list[Refit]) -> None:
        self._documents.put(
            "adaptation", self._children.id_of(child), sound, [asdict(each) for each in refits]
        )
