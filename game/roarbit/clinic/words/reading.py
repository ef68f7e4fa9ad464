"""Turns a therapist's tables into prompts, and accounts for every cell that does not become one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from roarbit.clinic.words import cells, ipa
from roarbit.clinic.words.cells import Entry
from roarbit.clinic.words.columns import Column, columns_of
from roarbit.clinic.words.headings import Role, is_heading, is_note, names_sentences
from roarbit.clinic.words.homographs import as_compound, meanings_of
from roarbit.clinic.words.layout import Block, Line, blocks_of
from roarbit.clinic.words.pairs import is_minimal_pair, known_pronunciations, sound_count
from roarbit.errors import UserError
from roarbit.practice import Prompt, make_prompt
from roarbit.practice.content.pictures import picture_of
from roarbit.practice.content.prompts import MOST_LETTERS, MOST_TWINS, user_errors
from roarbit.practice.content.wording import make_twin
from roarbit.records.tables.lists import MOST_WORDS, word_id
from roarbit.tables import Limits, Table
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of
from roarbit_scoring.phonetics.sounds import find_places, teaching_of

LIMITS = Limits("A word list", megabytes=5, cells=10_000, characters=300_000)


@dataclass(frozen=True)
class Remark:
    place: str
    text: str
    reason: str
    is_word: bool = False
    """Whether something that she meant to be practised is lost."""

    def __str__(self) -> str:
        line = f'{self.place}, "{self.text[:60]}": {self.reason[:400]}'
        return "".join(letter if letter.isprintable() else " " for letter in line)


@dataclass(frozen=True)
class Question:
    """How one word of a prompt is said, where the sheet does not tell."""

    key: str
    place: str
    text: str
    word: str
    meanings: Mapping[str, str]
    """The pronunciations to choose from. Empty for a spelling that the dictionary knows nothing of."""
    chosen: str
    """The pronunciation that was used; "" if there is none."""
    is_answered: bool


@dataclass
class Choices:
    """What the therapist has settled."""

    headings: dict[str, bool] = field(default_factory=dict)
    """By a row's place."""
    roles: dict[str, Role] = field(default_factory=dict)
    """By `column_key`."""
    every_block: Sequence[Role] = ()
    """The roles of columns A, B and so on. Further columns are skipped."""
    answers: dict[str, str] = field(default_factory=dict)
    """Pronunciations as typed, by `Question.key`."""


@dataclass
class Reading:
    sound: str
    blocks: list[tuple[Block, list[Column]]] = field(default_factory=list)
    found: dict[str, Prompt] = field(default_factory=dict)
    """By `word_id`."""
    paired: set[str] = field(default_factory=set)
    """The ids of the words whose twins she gave."""
    pronounced: set[str] = field(default_factory=set)
    """Those whose pronunciation she gave."""
    remarks: list[Remark] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def prompts(self) -> list[Prompt]:
        return list(self.found.values())

    @property
    def lost(self) -> int:
        return sum(remark.is_word for remark in self.remarks)

    @property
    def open_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.is_answered]

    @property
    def doubtful_lines(self) -> list[Line]:
        return [line for block, _ in self.blocks for line in block.lines if line.doubt]

    @property
    def doubtful_columns(self) -> list[Column]:
        return [column for _, columns in self.blocks for column in columns if column.doubt]


def column_key(block: Block, column: Column) -> str:
    return f"{block.header.place if block.header else block.lines[0].row.place}/{column.index}"


def question_key(text: str, at: int) -> str:
    return f"{' '.join(words_of(text))}/{at}"


class _Reader:
    def __init__(self, sound: str, choices: Choices) -> None:
        self.reading, self._sound, self._choices = Reading(sound), sound, choices
        self._recased: list[str] = []

    def _remark(self, place: str, text: str, reason: str, *, is_word: bool = False) -> None:
        self.reading.remarks.append(Remark(place, text, reason, is_word))

    def add_table(self, table: Table) -> None:
        if table.is_hidden:
            if table.rows:
                self._remark("Sheet", table.name, "It is hidden, and was not read.")
            return
        for block in blocks_of(table.rows, self._sound, self._choices.headings):
            columns = self._columns(block)
            self.reading.blocks.append((block, columns))
            found = self._paired(list(self._entries(block, columns)))
            lone = [entry.text for _, entry in found if " " not in entry.text]
            has_few_capitals = sum(map(str.islower, lone)) > len(lone) / 2
            for place, entry in found:
                self._set_case(entry, has_few_capitals)
                self._add(place, entry)

    def finish(self) -> Reading:
        if self._recased:
            self._remark("Capitals", ", ".join(self._recased), "Only names and sentences keep theirs.")
        return self.reading

    def _columns(self, block: Block) -> list[Column]:
        columns, every = columns_of(block, self._sound), self._choices.every_block
        for column in columns:
            if every:
                column.role, column.doubt = dict(enumerate(every)).get(column.index, Role.SKIP), ""
            elif role := self._choices.roles.get(column_key(block, column)):
                column.role, column.doubt = role, ""
        return columns

    def _entries(self, block: Block, columns: Sequence[Column]) -> Iterator[tuple[str, Entry]]:
        numbered = {column.index for column in columns if cells.is_numbered(list(column.texts.values()))}
        at = 0
        for line in block.lines:
            if line.taken_for:
                self._remark(
                    line.row.place, ", ".join(line.row.filled), f"It was taken for {line.taken_for}."
                )
                continue
            texts = [
                (column, re.sub(r"^#?\d+ ", "", text) if column.index in numbered else text)
                for column in columns
                if (text := column.texts.get(at)) and column.role is not Role.SKIP
            ]
            if not texts:
                self._remark(line.row.place, ", ".join(line.row.filled), "It holds no word.")
            yield from ((line.row.place, entry) for entry in self._row(line, texts))
            at += 1
        for column in columns:
            name, sample = column.name[0].upper() + column.name[1:], ", ".join(column.sample)
            if column.role is Role.SKIP:
                self._remark(name, sample, "It was not read.")
            elif column.index in numbered or column.share(
                lambda text: re.match(r"\W*\w+[.)] ", text) and text != cells.without_bullet(text)
            ):
                self._remark(name, sample, "Its numbering was left out.")

    def _row(self, line: Line, texts: Sequence[tuple[Column, str]]) -> list[Entry]:
        """A twin or a pronunciation goes to the word that it fits, or else to the nearest on its left."""
        words: list[tuple[int, Entry]] = []
        beside: list[tuple[int, Role, str]] = []
        for column, text in texts:
            role = (
                Role.PRONUNCIATIONS
                if words and ipa.is_pronunciation(text) and not words_of(text)[1:]
                else column.role
            )
            if role is Role.WORDS:
                words += [(column.index, entry) for entry in self._cell(line, column, text)]
            elif role is Role.TWINS:
                entries = cells.entries_of(text, self._sound)
                beside += [
                    (column.index, role, twin) for each in entries for twin in (each.text, *each.twins)
                ]
            else:
                beside.append((column.index, role, text))
        for index, role, text in beside:
            if not words:
                self._remark(line.row.place, text, "There is no word beside it.", is_word=True)
                continue
            entry = self._owner(words, index, role, text)
            if role is Role.PRONUNCIATIONS and entry.pronunciation:
                entry.changes.append(f'Its second pronunciation, "{text}", was not used.')
            elif role is Role.PRONUNCIATIONS:
                entry.pronunciation = text
            elif text.casefold() != entry.text.casefold():
                entry.twins.append(text)
        return [entry for _, entry in words]

    def _owner(self, words: Sequence[tuple[int, Entry]], index: int, role: Role, text: str) -> Entry:
        def distance(word: tuple[int, Entry]) -> tuple[bool, bool, bool, int]:
            at, entry = word
            fits = role is Role.TWINS and is_minimal_pair(entry.text, text, self._sound)
            return not fits, (" " in entry.text) > (" " in text), at > index, abs(at - index)

        return min(words, key=distance)[1]

    def _cell(self, line: Line, column: Column, cell: str) -> Iterator[Entry]:
        place = line.row.place
        texts = line.row.filled
        is_forced = self._choices.headings.get(place) is False
        is_twin = any(is_minimal_pair(cell, other, self._sound) for other in texts[:8])
        is_lone = len(texts) == 1 and "\n" not in cell  # and so the layout has judged it
        for text in filter(None, map(str.strip, cell.splitlines())):
            heading, rest = ("", text) if is_forced else cells.split_label(text, self._sound)
            if not (is_lone or is_twin) and (
                is_note(text, self._sound) or (not heading and is_heading(text, self._sound))
            ):
                self._remark(place, text, "It was taken for a heading or a note.")
                continue
            if heading:
                self._remark(place, heading, "It was taken for a heading.")
            is_whole = (
                "sentence" in heading.casefold()
                if heading
                else names_sentences(column.heading or line.section)
            )
            if len(rest) > 20 * MOST_LETTERS:
                self._remark(place, rest, f"A prompt has at most {MOST_LETTERS} letters.", is_word=True)
            else:
                yield from cells.entries_of(rest, self._sound, is_whole=is_whole)

    def _paired(self, found: list[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
        """A word without the sound is the twin of a neighbour that differs only by having it."""
        kept: list[tuple[str, Entry]] = []
        for at, (place, entry) in enumerate(found):
            is_bare = not (entry.twins or entry.pronunciation or sound_count(entry.text, self._sound))
            neighbours = [other for _, other in (*kept[-1:], *found[at + 1 : at + 2])] * is_bare
            fitting = [other for other in neighbours if is_minimal_pair(other.text, entry.text, self._sound)]
            if fitting:
                word = min(fitting, key=lambda other: bool(other.twins))
                word.twins.append(entry.text)
                self._remark(place, entry.text, f'It was taken for the twin of "{word.text}".')
            else:
                kept.append((place, entry))
        return kept

    def _set_case(self, entry: Entry, has_few_capitals: bool) -> None:
        """Among words in small letters, one with a capital is a name, unless we know it for a thing."""
        entry.twins = list(map(cells.in_usual_case, entry.twins))
        is_meant = has_few_capitals and entry.text.istitle() and not picture_of(entry.text.lower())
        if not is_meant and (usual := cells.in_usual_case(entry.text)) != entry.text:
            self._recased.append(entry.text)
            entry.text = usual

    def _pronunciation(self, place: str, entry: Entry) -> tuple[str, bool]:
        """Also whether she gave it. "" leaves it to the dictionary."""
        words = words_of(entry.text)
        if entry.pronunciation:
            try:
                return ipa.typed_pronunciation(entry.pronunciation, entry.text), True
            except UserError as error:
                if not known_pronunciations(entry.text):
                    raise
                entry.changes.append(f"{error} The dictionary's pronunciation was used.")
        said, asked = {}, {}
        for at, word in enumerate(words):
            meanings = meanings_of(words, at) or as_compound(word)
            if word in entry.said:
                said[at] = ipa.typed_pronunciation(entry.said[word], word)
            elif meanings or not known_pronunciations(word):
                asked[at] = meanings
        is_given = bool(said)
        for at, meanings in asked.items():
            key = question_key(entry.text, at)
            answer = self._choices.answers.get(key, "")
            try:
                typed = ipa.typed_pronunciation(answer, words[at])
            except UserError as error:
                typed = ""
                self._remark(place, answer, str(error))
            said[at], is_given = typed or next(iter(meanings.values()), ""), is_given or bool(typed)
            if all(key != question.key for question in self.reading.questions):
                self.reading.questions.append(
                    Question(key, place, entry.text, words[at], meanings, said[at], bool(typed))
                )
        if not said or not all(said.values()):
            return "", False
        parts = (said.get(at) or known_pronunciations(word)[0] for at, word in enumerate(words))
        return f" {WORD_BREAK} ".join(parts), is_given

    def _prompt(self, place: str, entry: Entry) -> tuple[Prompt, bool]:
        if len(entry.text) > MOST_LETTERS:
            raise UserError(f"A prompt has at most {MOST_LETTERS} letters.")
        if re.search(r"__|\.\.\.$|\u2026$", entry.text):
            raise UserError("It has a blank. Write it out with each word.")
        if entry.twins and not entry.pronunciation:
            entry.text, *entry.twins = sorted(
                [entry.text, *entry.twins], key=lambda text: not sound_count(text, self._sound)
            )
        phones, is_given = (
            self._pronunciation(place, entry)
            if sound_count(entry.text, self._sound) or entry.pronunciation
            else ("", False)
        )
        if is_given and not find_places(phones, self._sound):
            raise UserError(f"There is no {self._sound} sound in /{ipa.to_ipa(phones)}/.")
        prompt = make_prompt(entry.text, sound=self._sound, pronunciation=phones)
        known = known_pronunciations(entry.text)
        if entry.pronunciation and known and " " not in entry.text and prompt.pronunciation not in known:
            entry.changes.append(
                f"It is said /{ipa.to_ipa(phones)}/, as you wrote. "
                f"The dictionary has /{ipa.to_ipa(known[0])}/."
            )
        if re.search(r"[\d&%+=@]|\b(?i:dr|st|mt|rd)\b", entry.text):
            entry.changes.append(f'It is said "{prompt.key}".')
        elif len(prompt.key) == 2 and not is_given:
            entry.changes.append(f"It is said /{ipa.to_ipa(prompt.pronunciation)}/.")
        if (
            len(words := entry.text.split()) > 3
            and entry.text.islower()
            and all(sound_count(word, self._sound) for word in words)
        ):
            entry.changes.append("It was taken for one phrase. Commas would make it separate words.")
        return prompt, is_given

    def _with_twins(self, place: str, prompt: Prompt, texts: Sequence[str]) -> Prompt | None:
        """None if none of them can be used."""
        twins = []
        for text in texts[:MOST_TWINS]:
            try:
                with user_errors():
                    twins.append(make_twin(text[:MOST_LETTERS], prompt.pronunciation, self._sound))
            except UserError as error:
                self._remark(
                    place, text, f'{error} "{prompt.text}" was added without this twin.', is_word=True
                )
        return replace(prompt, twins=tuple(dict.fromkeys(twins))) if twins else None

    def _add(self, place: str, entry: Entry) -> None:
        reading = self.reading
        try:
            prompt, is_given = self._prompt(place, entry)
        except UserError as error:
            self._remark(place, "/".join([entry.text, *entry.twins]), str(error), is_word=True)
            return
        for change in entry.changes:
            self._remark(place, entry.text, change)
        id_, paired = word_id(prompt), self._with_twins(place, prompt, entry.twins)
        first = reading.found.setdefault(id_, paired or prompt)
        if paired and first is not paired:
            twins = (first.twins if id_ in reading.paired else ()) + paired.twins
            reading.found[id_] = replace(first, twins=tuple(dict.fromkeys(twins))[:MOST_TWINS])
        elif first is not (paired or prompt):
            self._remark(place, entry.text, "It is in the list already.")
        reading.paired.update([id_] if paired else [])
        reading.pronounced.update([id_] if is_given else [])
        if len(reading.found) > MOST_WORDS:
            raise UserError(f"A list has at most {MOST_WORDS:,} words.")


def read_words(tables: Sequence[Table], sound: str, choices: Choices | None = None) -> Reading:
    with user_errors():
        teaching_of(sound)
    reader = _Reader(sound, choices or Choices())
    for table in tables:
        reader.add_table(table)
    return reader.finish()
