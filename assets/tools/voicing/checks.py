"""Whether a take may ship: by our scorer, and by what Whisper heard."""

import re
from difflib import SequenceMatcher
from itertools import groupby, islice, product

import numpy as np

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics import lexicon
from roarbit_scoring.phonetics.sounds import sound_named, teaching_of
from roarbit_scoring.results import GOOD_FROM, Verdict
from voicing.script import VoiceFile

# Differences that speakers of American English do not keep, or that the dictionary keeps unevenly.
_MERGERS = (
    ("UW R", "AO R"),
    ("UH R", "AO R"),
    ("AO", "AA"),
    ("IY R", "IH R"),
    ("AY ER", "AY R"),
    ("HH W", "W"),
)
_MOST_READINGS = 64
_LEAST_HELD_S, _METER_STEP_S = 0.5, 0.05
_HELD_NEARNESS = 75
_FADED = 0.4
_POINTS_A_HELD_SECOND = 30
_CLEARANCE = 2  # points by which another processor's rounding could move a score


def margin(scorer: Scorer, part: VoiceFile, samples: Floats) -> float:
    """Points by which the take clears the pass line: above it as a model, below it as a twin.

    Negative if it fails.
    """
    margins = [100.0 - GOOD_FROM]
    # The meter is steady only on a sound that has formants to follow.
    if part.held and sound_named(part.models[0].sound).formants:
        margins.append(
            _POINTS_A_HELD_SECOND * (held_s(scorer, part.models[0].sound, samples) - _LEAST_HELD_S)
        )
    for prompt in (*part.models, *part.twin_of):
        result = scorer.score(samples, prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation)
        if prompt in part.models:
            margins.append((result.score or 0) - GOOD_FROM - _CLEARANCE)
        elif result.verdict == Verdict.GOOD:
            margins.append(-1)
        else:
            # A twin that is heard as the error is better than one that is not judged at all.
            margins.append(0 if result.score is None else (GOOD_FROM - _CLEARANCE - result.score) / 2)
    return min(margins)


def held_s(scorer: Scorer, sound: str, samples: Floats) -> float:
    """The longest time for which the live meter finds the sound near its target, and it does not fade."""
    step = round(_METER_STEP_S * RATE_HZ)
    ends = range(3 * step, len(samples), step)
    near = [(scorer.meter(samples[:end], sound=sound) or 0) >= _HELD_NEARNESS for end in ends]
    levels = np.array([samples[end - 2 * step : end].std() for end in ends]) * near
    runs = [len(list(run)) for steady, run in groupby(levels > _FADED * levels.max()) if steady]
    return _METER_STEP_S * max(runs, default=0)


def matches(part: VoiceFile, transcript: str) -> bool:
    """Whether the transcript is the text or sounds just like it ("write" for right, "4" for four).

    Whisper cannot spell a syllable, so its transcript need only hold the sound's letters, and none of a
    competing sound. Nor may it end in an r that was not asked for: these voices add one to open vowels.
    """
    written = lexicon.words_of(transcript)
    heard, wanted = _without_repeats(written), lexicon.words_of(part.text)
    if any("".join(each) == "".join(wanted) or _sound_alike(each, wanted) for each in (written, heard)):
        return True
    if not part.is_nonsense:
        return False
    if _merged(part.pronunciation) in _readings(heard):
        return True
    teaching, letters = teaching_of(part.models[0].sound), "".join(heard).replace("wr", "r")
    rest = re.sub(teaching.letters, " ", letters)
    rivals = [
        each
        for each in sound_named(part.models[0].sound).usual_errors
        if each in rest and each not in part.text
    ]
    added_r = re.search("re?$", letters) and not re.search(r"R\d?$", part.pronunciation)
    return len(heard) <= 2 and bool(re.search(teaching.letters, letters)) and not (rivals or added_r)


def _without_repeats(words: list[str]) -> list[str]:
    """The words without repeats. In a short window, Whisper often writes a clip out again and again."""
    periods = (size for size in range(1, len(words)) if words[size:-1] == words[: -size - 1])
    size = next((size for size in periods if words[size][:1] == words[0][:1]), len(words))
    return words[:size]


def _sound_alike(heard: list[str], wanted: list[str]) -> bool:
    """Whether the two can be pronounced alike wherever they are spelled differently."""
    changes = SequenceMatcher(None, heard, wanted, autojunk=False).get_opcodes()
    return all(
        kind == "equal" or _readings(heard[first:last]) & _readings(wanted[start:end])
        for kind, first, last, start, end in changes
    )


def _merged(pronunciation: str) -> str:
    phones = re.sub(r"\d", "", pronunciation.replace("IH0", "AH0"))
    for merged, kept in _MERGERS:
        phones = phones.replace(merged, kept)
    return phones


def _readings(words: list[str]) -> set[str]:
    readings = islice(product(*map(lexicon.readings, words)), _MOST_READINGS)
    return {_merged(" ".join(each)) for each in readings} - {""}
