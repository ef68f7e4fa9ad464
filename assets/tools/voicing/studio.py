"""Makes takes with Kokoro."""

import io
import random
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

from roarbit.clinic.words.kokoro import FILES, HUB_NAME, RATE_HZ, Kokoro, styles
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import sound_named
from voicing.holding import add_voicing, held_share, hold, landmarks, sharpen_sh
from voicing.script import VoiceFile
from voicing.spelling import symbols_of

_FRAME = 240
_MARGIN_S = 0.08
_SPEEDS = {"line": 1.0, "phrase": 0.9, "word": 0.85, "syllable": 0.8}
_PACES = (1, 0.92, 1.1, 0.85, 1, 1.17, 0.95)
_WOMEN, _MEN = (0, 1, 3, 5), (2, 4, 6)
_LASTING = ("R", "ER", "W", "L", "Y", "S", "Z", "SH", "ZH", "TH", "DH", "F", "V", "M", "N")
_BRIEF_S = 0.3
"""A held take is first said with each sound this long, and then slowed."""
_BUZZING = ("Z", "ZH", "V", "DH")
_BLEND_A_TAKE, _MOST_BLEND = 0.03, 0.5
"""Later takes have more of another voice in them, in case the speaker's own cannot say the word well."""
_FADE_S = 0.12
_LOUDNESS, _PEAK = 0.1, 0.85
_QUIET = 0.006  # of the loudest frame; final stops and f are above it


@cache
def _kokoro() -> Kokoro:
    tokenizer, _ = (hf_hub_download(HUB_NAME, file) for file in FILES)
    return Kokoro(Path(tokenizer).parent, threads=1)


def _levels(samples: Floats) -> Floats:
    return samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME).std(axis=1)


def _trim(samples: Floats) -> Floats:
    levels = _levels(samples)
    sounding = np.flatnonzero(levels > _QUIET * levels.max())
    kept = samples[max(sounding[0] - 1, 0) * _FRAME : (sounding[-1] + 2) * _FRAME]
    edge = np.minimum(np.arange(len(kept)), _FRAME) / _FRAME
    return (kept * edge * edge[::-1]).astype(np.float32)


def _can_be_held(symbol: str) -> bool:
    return symbol[-1].isdigit() or symbol in _LASTING


def _voice(part: VoiceFile, number: int) -> tuple[Floats, float]:
    """A style and a speed, which vary with the take's number."""
    rng, voices = random.Random(number), styles()
    other = voices[rng.choice(_MEN if part.speaker in _MEN else _WOMEN)]
    blend = min(_BLEND_A_TAKE * number, _MOST_BLEND)
    speed = _SPEEDS[part.kind] * _PACES[number % len(_PACES)]
    return (1 - blend) * voices[part.speaker] + blend * other, speed


def _held_take(scorer: Scorer, part: VoiceFile, number: int) -> Floats:
    """A take that ends on a held sound. Kokoro cannot hold one, so it is said briefly and then slowed."""
    symbols, sound = part.pronunciation.split(), sound_named(part.models[0].sound)
    # Kokoro knows an r with no vowel only as "er", and says other consonants best beside a vowel.
    symbols = ["ER1"] if symbols == ["R"] else symbols
    spoken = ["AA1"] * (len(symbols) == 1 and not sound.formants and number % 4 > 1) + symbols
    least_s = [_BRIEF_S * (each[-1].isdigit() or each in ("R", "L")) for each in spoken]
    spoken += ["AA1"] * (not sound.formants and number % 8 < 4)
    samples = _kokoro().say_word(spoken, *_voice(part, number), number, least_s)
    marks = landmarks(scorer, sound.name, samples, RATE_HZ, after_stop=len(symbols) > 2)
    glides = len(symbols) > 1 and _can_be_held(symbols[-2])
    slowed = hold(samples, RATE_HZ, marks, alone=len(symbols) == 1, glides=glides)
    if symbols[-1] in _BUZZING:
        slowed = add_voicing(slowed, RATE_HZ, held_share(slowed, RATE_HZ))
    elif symbols[-1] == "SH":
        slowed = sharpen_sh(slowed, RATE_HZ, held_share(slowed, RATE_HZ))
    return _faded(_faded(slowed, _FADE_S)[::-1], 0.02)[::-1]


def _faded(samples: Floats, seconds: float) -> Floats:
    return samples * np.minimum(np.arange(len(samples))[::-1] / (seconds * RATE_HZ), 1)


def make_take(scorer: Scorer, part: VoiceFile, number: int) -> bytes:
    """The part's take of this number, as the bytes of an Ogg Opus file."""
    if part.held:
        return _encode(_held_take(scorer, part, number))
    if part.kind in ("word", "syllable"):
        return _encode(_kokoro().say_word(part.pronunciation.split(), *_voice(part, number), number))
    return _encode(_kokoro().say(symbols_of(part.text, part.pronunciation), *_voice(part, number)))


def _encode(samples: Floats) -> bytes:
    samples = _trim(samples)
    levels = _levels(samples)
    gain = min(_LOUDNESS / levels[levels > 0.2 * levels.max()].mean(), _PEAK / np.abs(samples).max())
    file = io.BytesIO()
    padded = np.pad(samples * gain, round(_MARGIN_S * RATE_HZ))
    soundfile.write(file, padded, RATE_HZ, format="OGG", subtype="OPUS", compression_level=0.9)
    return file.getvalue()
