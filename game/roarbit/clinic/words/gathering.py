"""Gathers a region's prompts: each word with the twins and the pronunciation that stand beside it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from roarbit.clinic.words import cells, ipa
from roarbit.clinic.words.cells import TypedPrompt
from roarbit.clinic.words.columns import Column
from roarbit.clinic.words.headings import Role, is_heading, is_note, names_sentences
from roarbit.clinic.words.layout import Region, SheetRow
from roarbit.clinic.words.pairs import is_minimal_pair, sound_count
from roarbit.practice.content.prompts import MOST_LETTERS
from roarbit_scoring.phonetics.lexicon import words_of


@dataclass(frozen=True)
class Remark:
    place: str
    text: str
    reason: str
    is_word: bool = False
    """Whether something that the SLP meant to be practised is lost."""

    def __str__(self) -> str:
        line = f'{self.place}, "{self.text[:60]}": {self.reason[:400]}'
        return "".join(letter if letter.isprintable() else " " for letter in line)


class PromptGatherer:
    """Adds a line to `remarks` for all that it passes over. `headings` is `Choices.headings`."""

    def __init__(self, sound: str, headings: Mapping[str, bool], remarks: list[Remark]) -> None:
        self._sound, self._headings, self._remarks = sound, headings, remarks

    def _remark(self, place: str, text: str, reason: str, *, is_word: bool = False) -> None:
        self._remarks.append(Remark(place, text, reason, is_word))

    def prompts_in(self, region: Region, columns: Sequence[Column]) -> list[tuple[str, TypedPrompt]]:
        """The region's prompts, each with the place of its row."""
        return self._paired(list(self._prompts(region, columns)))

    def _prompts(self, region: Region, columns: Sequence[Column]) -> Iterator[tuple[str, TypedPrompt]]:
        numbered = {column.index for column in columns if cells.is_numbered(list(column.texts.values()))}
        at = 0
        for sheet_row in region.lines:
            if sheet_row.taken_for:
                self._remark(
                    sheet_row.row.place,
                    ", ".join(sheet_row.row.filled),
                    f"It was taken for {sheet_row.taken_for}.",
                )
                continue
            texts = [
                (column, re.sub(r"^#?\d+ ", "", text) if column.index in numbered else text)
                for column in columns
                if (text := column.texts.get(at)) and column.role is not Role.SKIP
            ]
            if not texts:
                self._remark(sheet_row.row.place, ", ".join(sheet_row.row.filled), "It holds no word.")
            yield from ((sheet_row.row.place, typed) for typed in self._prompts_of_row(sheet_row, texts))
            at += 1
        for column in columns:
            name, sample = column.name[0].upper() + column.name[1:], ", ".join(column.sample)
            if column.role is Role.SKIP:
                self._remark(name, sample, "It was not read.")
            elif column.index in numbered or column.share(
                lambda text: re.match(r"\W*\w+[.)] ", text) and text != cells.without_bullet(text)
            ):
                self._remark(name, sample, "Its numbering was left out.")

    def _prompts_of_row(self, sheet_row: SheetRow, texts: Sequence[tuple[Column, str]]) -> list[TypedPrompt]:
        """One row's prompts. A twin or pronunciation joins the word it fits, or the nearest on its left."""
        words: list[tuple[int, TypedPrompt]] = []
        beside: list[tuple[int, Role, str]] = []
        for column, text in texts:
            role = (
                Role.PRONUNCIATIONS
                if words and ipa.is_pronunciation(text) and not words_of(text)[1:]
                else column.role
            )
            if role is Role.WORDS:
                words += [(column.index, typed) for typed in self._prompts_of_cell(sheet_row, column, text)]
            elif role is Role.TWINS:
                prompts = cells.prompts_of(text, self._sound)
                beside += [
                    (column.index, role, twin) for each in prompts for twin in (each.text, *each.twins)
                ]
            else:
                beside.append((column.index, role, text))
        for index, role, text in beside:
            if not words:
                self._remark(sheet_row.row.place, text, "There is no word beside it.", is_word=True)
                continue
            typed = self._owner(words, index, role, text)
            if role is Role.PRONUNCIATIONS and typed.pronunciation:
                typed.changes.append(f'Its second pronunciation, "{text}", was not used.')
            elif role is Role.PRONUNCIATIONS:
                typed.pronunciation = text
            elif text.casefold() != typed.text.casefold():
                typed.twins.append(text)
        return [typed for _, typed in words]

    def _owner(
        self, words: Sequence[tuple[int, TypedPrompt]], index: int, role: Role, text: str
    ) -> TypedPrompt:
        def distance(word: tuple[int, TypedPrompt]) -> tuple[bool, bool, bool, int]:
            at, typed = word
            fits = role is Role.TWINS and is_minimal_pair(typed.text, text, self._sound)
            return not fits, (" " in typed.text) > (" " in text), at > index, abs(at - index)

        return min(words, key=distance)[1]

    def _prompts_of_cell(self, sheet_row: SheetRow, column: Column, cell: str) -> Iterator[TypedPrompt]:
        place = sheet_row.row.place
        texts = sheet_row.row.filled
        is_forced = self._headings.get(place) is False
        is_twin = any(is_minimal_pair(cell, other, self._sound) for other in texts[:8])
        is_lone = len(texts) == 1 and "\n" not in cell  # `layout` has judged such a row already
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
                else names_sentences(column.heading or sheet_row.section)
            )
            if len(rest) > 20 * MOST_LETTERS:
                self._remark(place, rest, f"A prompt has at most {MOST_LETTERS} letters.", is_word=True)
            else:
                yield from cells.prompts_of(rest, self._sound, is_whole=is_whole)

    def _paired(self, found: list[tuple[str, TypedPrompt]]) -> list[tuple[str, TypedPrompt]]:
        """Makes a word without the sound the twin of a neighbour that differs only by having it."""
        kept: list[tuple[str, TypedPrompt]] = []
        for at, (place, typed) in enumerate(found):
            is_bare = not (typed.twins or typed.pronunciation or sound_count(typed.text, self._sound))
            neighbours = [other for _, other in (*kept[-1:], *found[at + 1 : at + 2])] * is_bare
            fitting = [other for other in neighbours if is_minimal_pair(other.text, typed.text, self._sound)]
            if fitting:
                word = min(fitting, key=lambda other: bool(other.twins))
                word.twins.append(typed.text)
                self._remark(place, typed.text, f'It was taken for the twin of "{word.text}".')
            else:
                kept.append((place, typed))
        return kept
