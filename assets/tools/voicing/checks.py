"""Whether a take may ship: by our scorer, and by what Whisper heard."""

import re
from itertools import islice, product

from roarbit.practice import Level
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics import lexicon
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.results import GOOD_FROM, Verdict
from voicing.script import Part

_NUMBERS = dict(
    zip(
        "0 1 2 3 4 6 8 10 13 14 30 40 1st 3rd".split(),  # noqa: SIM905
        "zero one two three four six eight ten thirteen fourteen thirty forty first third".split(),  # noqa: SIM905
        strict=True,
    )
)
# Differences that speakers of American English do not keep, or that the dictionary keeps unevenly.
_MERGERS = (("AO", "AA"), ("IY R", "IH R"), ("AY ER", "AY R"), ("HH W", "W"))
_MOST_READINGS = 64
_LETTERS = {"r": "r", "k": "[ckqx]"}


def margin(scorer: Scorer, part: Part, samples: Floats) -> float:
    """Points by which the take clears the pass line: above it as a model, below it as a twin.

    Negative if it fails.
    """
    margins = [100 - GOOD_FROM]
    for prompt in (*part.models, *part.twin_of):
        result = scorer.score(samples, prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation)
        if prompt in part.models:
            margins.append((result.score or 0) - GOOD_FROM)
        elif result.verdict == Verdict.GOOD:
            margins.append(-1)
        else:
            # A twin that is heard as the error is better than one that is not judged at all.
            margins.append(0 if result.score is None else (GOOD_FROM - result.score) / 2)
    return min(margins)


def matches(part: Part, transcript: str) -> bool:
    """Whether the transcript is the text or sounds just like it ("write" for right, "4" for four).

    Whisper cannot spell a sound or a syllable, so their transcripts need only hold the sound's letter,
    with no added r at the end and no letter of a competing sound.
    """
    heard = _without_echo([_NUMBERS.get(word, word) for word in lexicon.words_of(transcript)], part.text)
    wanted = lexicon.words_of(part.text)
    if "".join(heard) == "".join(wanted) or _readings(heard) & _readings(wanted):
        return True
    if not part.is_nonsense:
        return False
    sound, letters = part.models[0].sound, "".join(heard).replace("wr", "r")
    rivals = {phone.lower() for phone in teaching_of(sound).competing} - set(part.text)
    if Level.SOUND in part.levels:  # Whisper writes a long r before a vowel as "we're"
        letters = letters.replace("we're", "r")
    added_r = re.search("re?$", letters) and not re.search(r"R\d?$", part.pronunciation)
    return bool(len(heard) <= 2 and re.search(_LETTERS[sound], letters)) and not (
        rivals & set(letters) or added_r
    )


def _without_echo(words: list[str], text: str) -> list[str]:
    """In a short window, Whisper often writes a clip out again and again."""
    periods = (size for size in range(1, len(words)) if words[size:-1] == words[: -size - 1])
    size = next((size for size in periods if words[size][:1] == words[0][:1]), len(words))
    return words if words == lexicon.words_of(text) else words[:size]


def _readings(words: list[str]) -> set[str]:
    readings = set()
    for reading in islice(product(*map(lexicon.lookup, words)), _MOST_READINGS):
        phones = re.sub(r"\d", "", " ".join(reading).replace("IH0", "AH0"))
        for merged, kept in _MERGERS:
            phones = phones.replace(merged, kept)
        readings.add(phones)
    return readings - {""}
