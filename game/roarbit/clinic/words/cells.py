"""Takes one cell apart: its words, pairs and phrases, without the numbering and asides around them."""

import gzip
import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from roarbit.clinic.words import ipa
from roarbit.clinic.words.headings import is_heading, is_sentence, is_title, label_of
from roarbit.clinic.words.pairs import is_minimal_pair, known_pronunciations, sound_count
from roarbit.practice import suggest_twins
from roarbit.practice.content.pictures import picture_of
from roarbit_assets import ROOT
from roarbit_scoring.phonetics.lexicon import words_of
from roarbit_scoring.phonetics.spoken import with_plain_apostrophes

_TAG = re.compile(r"</?(b|i|u|em|strong|span|div|font|img|p)\b[^<>]*>", re.IGNORECASE)
_BULLET = re.compile(
    r"^(?:\(?\d{1,3}(?:[.)](?!\d)|[:\-\u2013]\s|\s[-\u2013]\s)|\(?[a-z]\)|[a-z]\.\s|\[[ xX]?\]|_+\s"
    r"|[^\w\s(\[/$\u00a3\u20ac#\"'\u201c\u2018]+)\s*"
)
_MARKS_AFTER = re.compile(r"(\s+(_{2,}|[x\u00d7]\s?\d+|\d+[x\u00d7]|[^\w\s.!?\"'\u201d)\]/%&]+))+$")
_ASIDE = re.compile(r"\s*(\([^()]*\)|\[[^][]*\]|(?<![\w/])/[^\s/][^/]*(?<!\s)/(?![\w/]))")
_PAIR_MARK = re.compile(
    r"\s*(?:(?<!\bw)/(?!\d)|\\|(?<!\d)[\u2013\u2014]|[\u2192\u2194]|<?[-=]>| [-~] | vs?\.? | versus )\s*",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"[;\t\u2022\u00b7]|,(?!\d{3}\b)")
_PLACEHOLDERS = ("n/a", "na", "none", "x", "tbd")


@dataclass
class TypedPrompt:
    """One prompt, as the sheet gives it."""

    text: str
    twins: list[str] = field(default_factory=list)
    pronunciation: str = ""
    """The pronunciation of the whole prompt, as it was typed."""
    said: dict[str, str] = field(default_factory=dict)
    """The pronunciations of single words of the prompt, as they were typed, by word."""
    changes: list[str] = field(default_factory=list)
    """A sentence for each thing that was left out or assumed."""


def plain(cell: str) -> str:
    """The cell's text without markup and invisible characters."""
    text = (
        html.unescape(_TAG.sub("", re.sub(r"(?i)<br ?/?>", "\n", cell)))
        if re.search("<|&#?\\w+;", cell)
        else cell
    )
    text = unicodedata.normalize("NFC", with_plain_apostrophes(text))
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf" and letter != "\ufe0f")
    text = _unmarked(re.sub(r"[^\S\n\t]", " ", text.replace("*", "")).strip())
    if re.match(r"\d+[.)] .* \d+[.)] ", text):  # a numbered list on one line
        text = re.sub(r" (?=\d+[.)] )", "\n", text)
    return re.sub(r"(?<=[^\W\d]) {3,}(?=\w)", "\t", text)  # columns made with the space bar


def _unmarked(text: str) -> str:
    """A word without the marks that show its syllables or its sound: "ra·di·o", "(r)ope", "r-r-red"."""
    if not re.fullmatch(r"[A-Za-z_()\u00b7-]{3,30}", text) or text.isalpha() or text.endswith("__"):
        return text
    word = re.sub(r"[\W_]", "", re.sub(r"(?i)^(?:(\w)-)+(?=\1)", "", text))
    is_hyphenated = re.fullmatch(r"\w\w+(-\w+)+", text)  # it may be spelled so
    is_meant = picture_of(word.lower()) if is_hyphenated else len(word) > 2 and known_pronunciations(word)
    return word if is_meant and not picture_of(" ".join(words_of(text))) else text


def is_empty(cell: str) -> bool:
    return cell.casefold() in _PLACEHOLDERS or not any(map(str.isalnum, cell))


def without_bullet(text: str) -> str:
    return _BULLET.sub("", text)


def is_prose(text: str) -> bool:
    """Whether the text's commas are punctuation, as in "Run, rabbit, run!", and so do not part words."""
    text = without_bullet(text.strip())
    pieces = [piece.strip() for piece in _LIST_MARK.split(_ASIDE.sub("", text)) if piece.strip()]
    sizes = [len(_PAIR_MARK.split(piece)[0].split()) for piece in pieces]
    if len(pieces) < 2 or ":" in pieces[0]:
        return True
    if is_sentence(text):
        return not (text.endswith(".") and max(sizes) == 1 and len(pieces) > 3)
    return max(sizes) - min(sizes) > 1 and text[0].isupper() and pieces[-1][0].islower()


def _typed_prompt(text: str, sound: str) -> TypedPrompt:
    """Reads one prompt. A pronunciation in brackets or slashes belongs to the word before it, or to all."""
    typed = TypedPrompt("")
    for aside in _ASIDE.finditer(text):
        before, inside = words_of(_ASIDE.sub("", text[: aside.start()])), aside[1]
        if before and ipa.is_pronunciation(inside, before[-1]):
            is_last = not any(map(str.isalpha, _ASIDE.sub("", text[aside.end() :])))
            if not is_last or (len(before) > 1 and " " not in inside):
                typed.said[before[-1]] = inside
            else:
                typed.pronunciation = inside
        elif len(before) == 1 and is_minimal_pair(before[0], inside[1:-1], sound):
            typed.twins.append(inside[1:-1])
        else:
            typed.changes.append(f"It was read without {inside}.")
    text = " ".join(_ASIDE.sub("", text).split())
    marks = _MARKS_AFTER.search(text)
    if marks and not ("_" in marks[0] and re.search(r" \w+$", text[: marks.start()])):  # not "I see a ___"
        typed.changes.append(f'It was read without "{marks[0].strip()}".')
        text = text[: marks.start()]
    if not re.search(r"\w.*[\"\u201c\u201d].*\w", text):
        text = text.strip('"\u201c\u201d')
    typed.text = text if " " in text else text.strip("'\u2018\u2019").rstrip(".")
    return typed


def _as_pair(first: TypedPrompt, second: TypedPrompt, sound: str) -> list[TypedPrompt]:
    word, twin = sorted((first, second), key=lambda typed: -sound_count(typed.text, sound))
    word.twins.append(twin.text)
    word.changes += twin.changes
    return [word]


def _unpaired(piece: str, sound: str) -> list[TypedPrompt]:
    """Takes apart "ring/wing", "ring-wing", "rain/red/rock" and "rake - a garden tool"."""
    hidden = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), piece)
    cuts = [at for mark in _PAIR_MARK.finditer(hidden) for at in mark.span()]
    parts = [piece[start:end] for start, end in zip([0, *cuts[1::2]], [*cuts[::2], None], strict=True)]
    prompts = [_typed_prompt(part, sound) for part in parts if not is_empty(part)]
    if not prompts or (is_sentence(piece) and " " in prompts[0].text):
        return [_typed_prompt(piece, sound)]
    first, *others = prompts
    if not others:
        halves = re.split("[- ]", first.text)
        # "ring wing" is a pair, but "red bed" a phrase.
        if len(halves) == 2 and is_minimal_pair(halves[0], halves[1], sound):
            pair = _as_pair(TypedPrompt(halves[0], changes=first.changes), TypedPrompt(halves[1]), sound)
            if "-" in first.text or _is_usual_twin(pair[0], sound):
                pair[0].changes.append(f'"{first.text}" was taken for a minimal pair.')
                return pair
        return prompts
    if len(others) == 1:
        sizes = len(first.text.split()), len(others[0].text.split())
        if sizes[0] == 1 and sizes[1] > 2 and not holds(others[0].text, first.text):
            first.changes.append(f'"{others[0].text}" was taken for a note.')
            return [first]
        if sizes[0] == sizes[1] and sound_count(first.text, sound) != sound_count(others[0].text, sound):
            return _as_pair(first, others[0], sound)
    return prompts


def _is_usual_twin(pair: TypedPrompt, sound: str) -> bool:
    usual = (twin for each in known_pronunciations(pair.text) for twin in suggest_twins(each, sound))
    return any(twin.text == pair.twins[0].lower() and twin.heard != "nothing" for twin in usual)


def holds(phrase: str, word: str) -> bool:
    """Whether the phrase has the word, or a form of it."""
    return " ".join(words_of(word)).removesuffix("e").removesuffix("y") in " ".join(words_of(phrase))


def split_label(line: str, sound: str) -> tuple[str, str]:
    """Splits "Initial R: rain, red" into its heading and the rest. The heading is "" if there is none."""
    if found := re.match(r"(.+?)(:(?!\d\d)| [-\u2013\u2014] |=)(.+)", line):
        name, mark, rest = found[1].strip(), found[2], found[3].strip()
        label = label_of(name, sound)
        is_list = mark == ":" and "," in rest and not is_sentence(rest)
        is_theme = name[-1:].isdigit() and not (re.search("[,/]", rest) or is_sentence(rest))
        is_kind = (
            label_of(rest, sound) and not re.search("[,/]", rest) and (rest[:1].isupper() or len(rest) == 2)
        )
        if is_heading(name, sound) and (is_theme or is_kind):
            return line, ""  # "Week 1 - the farm", "Vocalic R - AIR"
        if is_list or is_heading(name, sound) or (label and (mark == ":" or "," in rest)):
            return name, rest
    return "", line


def is_section(text: str, sound: str) -> bool:
    """Whether all of the text is a heading, as "Week 1 - the farm" is and "Initial R: rain, red" is not."""
    heading, rest = split_label(text, sound)
    return (not rest or is_title(rest)) if heading else is_heading(text, sound)


def prompts_of(line: str, sound: str, *, is_whole: bool = False) -> list[TypedPrompt]:
    """The prompts in one line of a cell. With `is_whole`, its commas never part prompts."""
    line = without_bullet(line)
    last = re.fullmatch(r"(.*, )?(?:and|&) (\S+)", line)
    if last and not (is_whole or is_sentence(line) or (last[1] and is_prose(line))):
        line = (last[1] or "") + last[2]  # "rain, red, and rock"
    if is_whole or is_prose(line):
        return _unpaired(line, sound)
    hidden = _ASIDE.sub(lambda aside: "\0" * len(aside[0]), line)
    cuts = [-1, *(mark.start() for mark in _LIST_MARK.finditer(hidden)), len(line)]
    pieces = [without_bullet(line[start + 1 : end].strip()) for start, end in pairwise(cuts)]
    prompts = [typed for piece in pieces if not is_empty(piece) for typed in _unpaired(piece, sound)]
    if len(prompts) > 1 and any(" " in typed.text for typed in prompts):
        prompts[0].changes.append(f'"{line}" was cut at its commas. A full stop would keep it whole.')
    return prompts


def is_numbered(texts: Sequence[str]) -> bool:
    """Whether the texts are numbered, as "1 rain", "2 red" are, and not counts, as "1 rat", "2 rats" are."""
    found = [re.fullmatch(r"#?(\d+) (\D.*)", text) for text in texts]
    numbered = [(int(each[1]), each[2]) for each in found if each]
    numbers = [number for number, _ in numbered]
    runs_on = all(after in (before + 1, 1) for before, after in pairwise(numbers))
    counts = all(re.search(r"s\b", rest) for number, rest in numbered if number > 1)
    return len(numbered) >= max(2, len(texts) / 2) and runs_on and not counts


@cache
def _names() -> frozenset[str]:
    return frozenset(gzip.decompress((ROOT / "words" / "names.txt.gz").read_bytes()).decode().split())


def is_name(word: str) -> bool:
    """Whether the word is always written with a capital, as "Ryan" is and "Rose" is not."""
    return word.casefold().removesuffix("'s") in _names()


def in_usual_case(text: str) -> str:
    """A word in small letters unless it is a name. A phrase stays as it is, unless it is all capitals."""
    if " " in text and not text.isupper():
        return text
    if (
        text.islower()
        or not (text.isupper() or text[1:].islower() or text.istitle())
        or re.search(r"\d", text)
    ):
        return text
    words = [
        word.capitalize() if word == "I" or is_name(word.strip(".,!?")) else word.lower()
        for word in text.split()
    ]
    usual = " ".join(words)
    if not known_pronunciations(text) and " " not in text:
        return text.capitalize()
    return usual[0].upper() + usual[1:] if is_sentence(text) else usual
