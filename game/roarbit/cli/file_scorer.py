"""Scores cases with the options that `roarbit score` and `roarbit evaluate` share."""

import re
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import Any

from roarbit.cli.cases import ListedRecording, parse_age
from roarbit.errors import UserError
from roarbit_scoring import PromptError, Result, Scorer, Verdict
from roarbit_scoring.acoustics.decoding import FORMATS, SUFFIXES, read_recording
from roarbit_scoring.acoustics.samples import Floats, UnusableAudioError
from roarbit_scoring.phonetics.lexicon import lookup, words_of
from roarbit_scoring.phonetics.sounds import find_places, scored_sound
from roarbit_scoring.phonetics.transcription import transcribe

_MOST_EXEMPLARS = 5  # of one word, as in Yeung et al.


def _name_words(text: str) -> str:
    return f" {' '.join(words_of(re.sub(r'[0-9]', ' ', text)))} "


class Exemplars:
    """A folder of good recordings whose paths hold the word: `ring-2.wav`, `ann/ring.wav`, `ring/1.wav`."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise UserError(f"{folder} is not a folder.")
        files = sorted(
            path for path in folder.rglob("[!.]*") if path.suffix.casefold() in SUFFIXES and path.is_file()
        )
        if not files:
            raise UserError(f"{folder} holds no {FORMATS} file.")
        self._names = {path: _name_words(str(path.relative_to(folder).with_suffix(""))) for path in files}
        self.of = lru_cache(64)(self._read)

    def _read(self, word: str) -> list[Floats]:
        wanted, recordings = _name_words(word), []
        for path in [path for path, name in self._names.items() if wanted in name][:_MOST_EXEMPLARS]:
            try:
                recordings.append(read_recording(path))
            except UnusableAudioError as error:
                raise UserError(f"The exemplar {path} cannot be used ({error}).") from error
        return recordings


def _word_and_place(word: str, sound: str, pronunciation: str | None) -> tuple[str, list[int] | None]:
    """ "brother2" is the second r of "brother", as Yeung et al. write it."""
    numbered = re.fullmatch(r"([^\W\d_]+)([1-9])", word)
    if not numbered or lookup(word.casefold()):
        return word, None
    places = find_places(transcribe(numbered[1], sound, pronunciation).variants[0], sound)
    return numbered[1], [place.index for place in places[int(numbered[2]) - 1 :][:1]]


class FileScorer:
    def __init__(self, *, sound: str, age: str | None, exemplars: Path | None) -> None:
        """`sound` and `age` serve the rows that give none."""
        try:
            scored_sound(sound)
        except PromptError as error:
            raise UserError(str(error)) from error
        self._sound = sound
        self._age = None if age is None else parse_age(age)
        self._exemplars = exemplars and Exemplars(exemplars)
        self._scorer = Scorer.load()

    def _word_and_options(self, case: ListedRecording) -> tuple[str, dict[str, Any]]:
        """The word, and the options that say what to listen for in it."""
        sound, pronunciation = (
            (case.optional("sound") or self._sound).casefold(),
            case.optional("pronunciation"),
        )
        word, taught = _word_and_place(case.cells["word"], sound, pronunciation)
        transcribe(word, sound, pronunciation, taught)
        return word, {"sound": sound, "pronunciation": pronunciation, "taught": taught}

    def context(self, case: ListedRecording) -> str:
        """The judged sound and its context, such as "r ar". The case must be one that could be scored."""
        word, asked = self._word_and_options(case)
        prompt = transcribe(word, **asked)
        places = list(compress(find_places(prompt.variants[0], prompt.sound), prompt.taught))
        return f"{prompt.sound} {places[0].context if len(places) == 1 else 'several'}"

    def score(self, case: ListedRecording, method: str) -> Result:
        """Raises `UserError` if the word or the age is at fault."""
        if case.overflows:
            raise UserError("The row has more cells than the header. Put quotation marks around any comma.")
        if not case.cells["file"]:
            raise UserError("No file is named.")
        age = parse_age(case.cells["age"]) if case.optional("age") else self._age
        try:
            word, asked = self._word_and_options(case)
            exemplars = self._exemplars.of(word) if self._exemplars else ()
            samples = read_recording(case.path)
        except PromptError as error:
            raise UserError(str(error)) from error
        except UnusableAudioError as error:
            return Result(case.cells["word"], Verdict.UNUSABLE, reason=str(error))
        return self._scorer.score(samples, word, age=age, method=method, exemplars=exemplars, **asked)

    def score_row(self, case: ListedRecording, method: str) -> Result:
        """As `score`, but a bad row gives an unusable result, so that the run goes on."""
        try:
            return self.score(case, method)
        except UserError as error:
            return Result(case.cells["word"], Verdict.UNUSABLE, reason=f"{case.place}: {error}")
