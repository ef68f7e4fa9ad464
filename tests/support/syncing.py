"""A syncing program that is late, repeats itself, stops halfway, puts old files back and loses new ones."""

import shutil
from itertools import count


class Cloud:
    """Each computer has a copy of the folder. A file's true contents are those in its writer's copy."""

    def __init__(self, rng):
        self._rng = rng
        self._numbers = count()
        self.copies = {}
        """For each computer: its copy, the families' folders that it sees, and the kind of file it writes."""
        self._versions = {}

    def add(self, name, root, families, writes):
        for family in families:
            (root / family).mkdir(parents=True, exist_ok=True)
        self.copies[name] = root, families, writes

    def _written(self):
        return [
            (family, file)
            for root, families, writes in self.copies.values()
            for family in families
            for file in sorted((root / family).glob(f"roarbit-*-{writes}.roarbit"))
        ]

    def _readers(self, family, file):
        return [
            root / family
            for root, families, writes in self.copies.values()
            if family in families and writes not in file.name
        ]

    def misbehave(self):
        """Does one thing, well or badly, to one file."""
        rng = self._rng
        if not (written := self._written()):
            return
        family, file = rng.choice(written)
        versions = self._versions.setdefault(file.name, [])
        versions.append(contents := file.read_bytes())
        there = rng.choice(self._readers(family, file)) / file.name
        match rng.choice(["late", "late", "half", "repeated", "rolled back", "lost", "lost on the way"]):
            case "late":
                there.write_bytes(rng.choice(versions))
            case "half":
                there.write_bytes(contents[: rng.randrange(len(contents) + 1)])
            case "repeated":
                there.with_stem(f"{file.stem} (conflict {next(self._numbers)})").write_bytes(
                    rng.choice(versions)
                )
            case "rolled back":
                for each in (file, there):
                    each.write_bytes(versions[0])
            case "lost":
                file.unlink()
            case "lost on the way":
                there.unlink(missing_ok=True)

    def catch_up(self):
        """Brings every copy up to date, and says whether any was not."""
        was_behind = False
        for family, file in self._written():
            contents = file.read_bytes()
            for there in (folder / file.name for folder in self._readers(family, file)):
                if not there.exists() or there.read_bytes() != contents:
                    self._versions.setdefault(file.name, []).append(contents)
                    shutil.copy(file, there)
                    was_behind = True
        return was_behind
