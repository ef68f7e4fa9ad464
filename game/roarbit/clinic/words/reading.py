"""Turns a therapist's tables into prompts, and accounts for every cell that does not become one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from roarbit.clinic.words import cells, ipa
from roarbit.clinic.words.cells import TypedPrompt
from roarbit.clinic.words.columns import Column, columns_of
from roarbit.clinic.words.gathering import PromptGatherer, Remark
from roarbit.clinic.words.headings import Role
from roarbit.clinic.words.homographs import as_compound, meanings_of
from roarbit.clinic.words.layout import Region, SheetRow, regions_of
from roarbit.clinic.words.pairs import known_pronunciations, sound_count
from roarbit.errors import UserError
from roarbit.practice import Prompt, make_prompt
from roarbit.practice.content.pictures import is_plainly_pictured, picture_of
from roarbit.practice.content.prompts import MOST_LETTERS, MOST_TWINS, user_errors
from roarbit.practice.content.wording import make_twin
from roarbit.records.tables.lists import MOST_WORDS, word_id
from roarbit.tables import Limits, Table
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of
from roarbit_scoring.phonetics.sounds import find_places, taught_sounds, teaching_of

LIMITS = Limits("A word list", megabytes=5, cells=10_000, characters=300_000)


@dataclass(frozen=True)
class PronunciationQuestion:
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
    """Whether a row is a heading, by the row's place."""
    roles: dict[str, Role] = field(default_factory=dict)
    """By `column_key`."""
    every_region: Sequence[Role] = ()
    """The roles of columns A, B and so on, in every region. Further columns are skipped."""
    answers: dict[str, str] = field(default_factory=dict)
    """Pronunciations as typed, by `PronunciationQuestion.key`."""


@dataclass
class Reading:
    sound: str
    blocks: list[tuple[Region, list[Column]]] = field(default_factory=list)
    found: dict[str, Prompt] = field(default_factory=dict)
    """By `word_id`."""
    paired: set[str] = field(default_factory=set)
    """The ids of the words whose twins the SLP gave."""
    pronounced: set[str] = field(default_factory=set)
    """The ids of the words whose pronunciation the SLP gave."""
    remarks: list[Remark] = field(default_factory=list)
    questions: list[PronunciationQuestion] = field(default_factory=list)

    @property
    def prompts(self) -> list[Prompt]:
        return list(self.found.values())

    @property
    def lost(self) -> int:
        return sum(remark.is_word for remark in self.remarks)

    @property
    def open_questions(self) -> list[PronunciationQuestion]:
        return [question for question in self.questions if not question.is_answered]

    @property
    def doubtful_rows(self) -> list[SheetRow]:
        return [sheet_row for region, _ in self.blocks for sheet_row in region.lines if sheet_row.doubt]

    @property
    def doubtful_columns(self) -> list[Column]:
        return [column for _, columns in self.blocks for column in columns if column.doubt]


def column_key(region: Region, column: Column) -> str:
    return f"{region.header.place if region.header else region.lines[0].row.place}/{column.index}"


def question_key(text: str, at: int) -> str:
    return f"{' '.join(words_of(text))}/{at}"


class _Reader:
    def __init__(self, sound: str, choices: Choices) -> None:
        self.reading, self._sound, self._choices = Reading(sound), sound, choices
        self._recased: list[str] = []
        self._names: dict[str, str] = {}
        """The pronunciations that the SLP gave for single words, which hold in later sentences too."""

    def _remark(self, place: str, text: str, reason: str, *, is_word: bool = False) -> None:
        self.reading.remarks.append(Remark(place, text, reason, is_word))

    def add_table(self, table: Table) -> None:
        if table.is_hidden:
            if table.rows:
                self._remark("Sheet", table.name, "It is hidden, and was not read.")
            return
        if (named := table.name.strip("/ ").casefold()) != self._sound and named in taught_sounds():
            self._remark("Sheet", table.name, f"It is for another sound. Add it to a list for {named}.")
            return
        gatherer = PromptGatherer(self._sound, self._choices.headings, self.reading.remarks)
        for region in regions_of(table.rows, self._sound, self._choices.headings):
            columns = self._columns(region)
            self.reading.blocks.append((region, columns))
            found = gatherer.prompts_in(region, columns)
            lone = [typed.text for _, typed in found if " " not in typed.text]
            has_few_capitals = sum(map(str.islower, lone)) > len(lone) / 2
            for place, typed in found:
                self._set_case(typed, has_few_capitals)
                self._add(place, typed)

    def finish(self) -> Reading:
        if self._recased:
            self._remark("Capitals", ", ".join(self._recased), "Only names and sentences keep theirs.")
        return self.reading

    def _columns(self, region: Region) -> list[Column]:
        columns, every = columns_of(region, self._sound), self._choices.every_region
        for column in columns:
            if every:
                column.role, column.doubt = dict(enumerate(every)).get(column.index, Role.SKIP), ""
            elif role := self._choices.roles.get(column_key(region, column)):
                column.role, column.doubt = role, ""
        return columns

    def _set_case(self, typed: TypedPrompt, has_few_capitals: bool) -> None:
        """Lowers stray capitals. Among lower-case words a capital marks a name, unless it is a thing."""
        typed.twins = list(map(cells.in_usual_case, typed.twins))
        is_a_thing = picture_of(key := typed.text.lower()) and is_plainly_pictured(key)
        is_meant = has_few_capitals and typed.text.istitle() and not is_a_thing
        if not is_meant and (usual := cells.in_usual_case(typed.text)) != typed.text:
            self._recased.append(typed.text)
            typed.text = usual

    def _pronunciation(self, place: str, typed: TypedPrompt) -> tuple[str, bool]:
        """The prompt's pronunciation, and whether the SLP gave it. "" leaves it to the dictionary."""
        words = words_of(typed.text)
        if typed.pronunciation:
            try:
                return ipa.typed_pronunciation(typed.pronunciation, typed.text), True
            except UserError as error:
                if not known_pronunciations(typed.text):
                    raise
                typed.changes.append(f"{error} The dictionary's pronunciation was used.")
        said, asked = {}, {}
        for at, word in enumerate(words):
            meanings = meanings_of(words, at) or as_compound(word)
            if word in typed.said:
                said[at] = ipa.typed_pronunciation(typed.said[word], word)
            elif word in self._names:
                said[at] = self._names[word]
            elif meanings or not known_pronunciations(word):
                asked[at] = meanings
        is_given = bool(said)
        for at, meanings in asked.items():
            key = question_key(typed.text, at)
            answer = self._choices.answers.get(key, "")
            try:
                answered = ipa.typed_pronunciation(answer, words[at])
            except UserError as error:
                answered = ""
                self._remark(place, answer, str(error))
            said[at], is_given = answered or next(iter(meanings.values()), ""), is_given or bool(answered)
            if all(key != question.key for question in self.reading.questions):
                self.reading.questions.append(
                    PronunciationQuestion(
                        key, place, typed.text, words[at], meanings, said[at], bool(answered)
                    )
                )
        if not said or not all(said.values()):
            return "", False
        parts = (said.get(at) or known_pronunciations(word)[0] for at, word in enumerate(words))
        return f" {WORD_BREAK} ".join(parts), is_given

    def _prompt(self, place: str, typed: TypedPrompt) -> tuple[Prompt, bool]:
        if len(typed.text) > MOST_LETTERS:
            raise UserError(f"A prompt has at most {MOST_LETTERS} letters.")
        if re.search(r"__|\.\.\.$|\u2026$", typed.text):
            raise UserError("It has a blank. Write it out with each word.")
        if typed.twins and not typed.pronunciation:
            typed.text, *typed.twins = sorted(
                [typed.text, *typed.twins], key=lambda text: not sound_count(text, self._sound)
            )
        phones, is_given = (
            self._pronunciation(place, typed)
            if sound_count(typed.text, self._sound) or typed.pronunciation
            else ("", False)
        )
        if is_given and not find_places(phones, self._sound):
            raise UserError(f"There is no {self._sound} sound in /{ipa.to_ipa(phones)}/.")
        prompt = make_prompt(typed.text, sound=self._sound, pronunciation=phones)
        known = known_pronunciations(typed.text)
        if typed.pronunciation and known and " " not in typed.text and prompt.pronunciation not in known:
            typed.changes.append(
                f"It is said /{ipa.to_ipa(phones)}/, as you wrote. "
                f"The dictionary has /{ipa.to_ipa(known[0])}/."
            )
        if re.search(r"[\d&%+=@]|\b(?i:dr|st|mt|rd)\b", typed.text):
            typed.changes.append(f'It is said "{prompt.key}".')
        elif len(prompt.key) == 2 and not is_given:
            typed.changes.append(f"It is said /{ipa.to_ipa(prompt.pronunciation)}/.")
        if (
            len(words := typed.text.split()) > 3
            and typed.text.islower()
            and all(sound_count(word, self._sound) for word in words)
        ):
            typed.changes.append("It was taken for one phrase. Commas would make it separate words.")
        return prompt, is_given

    def _with_twins(self, place: str, prompt: Prompt, texts: Sequence[str]) -> Prompt | None:
        """The prompt with these twins. None if none of them can be used."""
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

    def _add(self, place: str, typed: TypedPrompt) -> None:
        reading = self.reading
        try:
            prompt, is_given = self._prompt(place, typed)
        except UserError as error:
            self._remark(place, "/".join([typed.text, *typed.twins]), str(error), is_word=True)
            return
        if is_given and " " not in prompt.key and not meanings_of([prompt.key], 0):
            self._names[prompt.key] = prompt.pronunciation
        for change in typed.changes:
            self._remark(place, typed.text, change)
        id_, paired = word_id(prompt), self._with_twins(place, prompt, typed.twins)
        first = reading.found.setdefault(id_, paired or prompt)
        if paired and first is not paired:
            twins = (first.twins if id_ in reading.paired else ()) + paired.twins
            reading.found[id_] = replace(first, twins=tuple(dict.fromkeys(twins))[:MOST_TWINS])
        elif first is not (paired or prompt):
            self._remark(place, typed.text, "It is in the list already.")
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
    if any(table.has_pictures for table in tables):
        reason = "They were not read. Open a word to give it your own."
        reader.reading.remarks.append(Remark("The file", "pictures", reason))
    return reader.finish()
