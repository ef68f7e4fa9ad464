"""What the scorer has learned of each child and sound from the SLP's ratings."""

from dataclasses import asdict, dataclass

from roarbit.errors import UserError
from roarbit.records.storage.database import Database
from roarbit.records.storage.documents import Documents
from roarbit.records.tables.children import Child, Children
from roarbit.records.tables.links import joined
from roarbit.records.tables.loans import Loans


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
        self._database = database
        self._children = Children(database)
        self._documents = Documents(database)

    def refits(self, child: Child, sound: str) -> list[Refit]:
        """The fit in use, then the one before it."""
        return [Refit(**each) for each in self._documents.get("adaptation", child.id, sound) or []]

    def current(self, child: Child, sound: str) -> str | None:
        """The fit in use, for `Adaptation.from_json`. None while the scorer is the standard one."""
        return next((refit.adaptation for refit in self.refits(child, sound)), None)

    def adopt(self, child: Child, sound: str, refit: Refit) -> None:
        """Adopting the fit that is in use changes nothing, so giving it up once is enough."""
        if joined(self._database, child.id).is_held:
            raise UserError(
                "A fit holds traces of a voice. Say under Details whether both homes are this child's."
            )
        if refit.adaptation != self.current(child, sound):
            self._store(child, sound, [refit, *self.refits(child, sound)[:1]])

    def give_up(self, child: Child, sound: str) -> None:
        self._store(child, sound, self.refits(child, sound)[1:])

    def _store(self, child: Child, sound: str, refits: list[Refit]) -> None:
        """A fit to the tries of joined records lasts only as long as the join."""
        value, loans = [asdict(each) for each in refits], Loans(self._database)
        with self._database.transaction():
            ids = self._children.ids(child)
            if ids[1:] and refits:
                loans.lend("adaptation", joined(self._database, child.id).lead, sound, value, ids)
            else:
                self._documents.put("adaptation", joined(self._database, ids[0]).lead, sound, value)
            loans.settle()
