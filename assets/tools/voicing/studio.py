"""Makes takes with the Piper voices."""

# ruff: noqa: RUF001

import io
import json
import os
from functools import cache
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download

from roarbit.practice import Level
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.sounds import find_places
from voicing.script import Part
from voicing.spelling import spell, spell_text

NAMES = ("ljspeech", "john")
RATE_HZ = 22_050
FRAME = 256
# The voices learned from sentences, and slur a word that stands alone. So each is said after one of
# these and a pause, and then cut out.
_CARRIERS = ("ðə wˈɜːd ɪz, ", "nˈaʊ sˈeɪ, ", "ʃiː sˈɛd, ")
_PAUSE_S = 0.2
_GAP_S = 0.25
_MARGIN_S = 0.08
_SLOWNESS = {"line": 1.05, "phrase": 1.2, "word": 1.3}
_HELD_S = {"alone": 0.9, "sound": 0.4, "syllable": 0.12, "word": 0.08}
# The voices turn "kah" into "car" and "zebra" into "zebrer". A stop after the vowel prevents that, and is
# cut off again.
_OPEN_VOWELS = ("AA", "AE", "AH", "AO", "EH", "IH")
_OPEN_VOWEL_S = 0.22
_STOPPER_S = 0.05
# They also swallow some final consonants. If plain takes fail, those are drawn out, doubled or aspirated.
_SWALLOWED = ("P", "G", "F")
_PLAIN_TAKES = 18
_RELEASED_S = 0.14
_FADE_S = 0.12
_LOUDNESS = 0.1
_PEAK = 0.85
_QUIET = 0.006  # of the loudest frame; final stops and f are above it

Phonemes = list[tuple[str, float]]
"""Each phoneme, and the least time that it lasts."""


class Voice:
    def __init__(self, name: str) -> None:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        settings = Path(hf_hub_download("rhasspy/piper-voices", file + ".json"))
        self._ids = json.loads(settings.read_text(encoding="utf-8"))["phoneme_id_map"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = _with_durations(onnx.load(hf_hub_download("rhasspy/piper-voices", file)))
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def say(self, phonemes: Phonemes, *, carrier: str, slowness: float, variety: float, cut: bool) -> Floats:
        """With `cut`, the phoneme before the full stop is left off."""
        spoken = [("^", 0.0), *((each, _PAUSE_S * (each == ",")) for each in carrier), *phonemes]
        # Every phoneme is followed by a blank. Drawing out a consonant's blank would add a vowel.
        ids = [each for phoneme, _ in spoken for each in (self._ids[phoneme][0], 0)] + self._ids["$"]
        shares = [(seconds, 0) if each in "ɹwl" else (seconds / 2, seconds / 2) for each, seconds in spoken]
        least = np.append(shares, 0) * RATE_HZ / FRAME
        samples, frames = self._session.run(
            None,
            {
                "input": np.array([ids]),
                "input_lengths": np.array([len(ids)]),
                "scales": np.array([variety, slowness, variety * 0.7], np.float32),
                "least": least.astype(np.float32),
            },
        )
        starts = np.cumsum([0, *frames.ravel()]).astype(int)
        comma = 2 * (1 + carrier.index(","))
        levels = _levels(samples.ravel())
        pause = np.convolve(levels, np.ones(5), "same")[starts[comma] : starts[comma + 4]]
        first = (starts[comma] + int(pause.argmin())) * FRAME
        if not cut:
            return _trim(samples.ravel()[first:])
        said = samples.ravel()[first : starts[2 * len(spoken) - 4] * FRAME]
        return _trim(said * np.minimum(np.arange(len(said))[::-1] / (_FADE_S * RATE_HZ), 1))


def _with_durations(model: onnx.ModelProto) -> onnx.ModelProto:
    """Adds an input for each phoneme's least number of frames, and an output for the number it got."""
    graph = model.graph
    at = next(at for at, node in enumerate(graph.node) if node.op_type == "Ceil")
    graph.node.insert(at, onnx.helper.make_node("Max", [graph.node[at].input[0], "least"], ["held"]))
    rounding = graph.node[at + 1]
    rounding.input[0] = "held"
    graph.input.append(onnx.helper.make_tensor_value_info("least", onnx.TensorProto.FLOAT, None))
    graph.output.append(onnx.helper.make_tensor_value_info(rounding.output[0], onnx.TensorProto.FLOAT, None))
    return model


def _levels(samples: Floats) -> Floats:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)


def _trim(samples: Floats) -> Floats:
    levels = _levels(samples)
    sounding = np.flatnonzero(levels > _QUIET * levels.max())
    kept = samples[max(sounding[0] - 1, 0) * FRAME : (sounding[-1] + 2) * FRAME]
    edge = np.minimum(np.arange(len(kept)), FRAME) / FRAME
    return (kept * edge * edge[::-1]).astype(np.float32)


_voice = cache(Voice)


def _held_s(part: Part, number: int) -> float:
    """How long the r is drawn out: a little in a word, as an SLP models it, and a lot in "rrr"."""
    if Level.SOUND in part.levels:
        return _HELD_S["alone" if " " not in part.pronunciation else "sound"]
    return _HELD_S["syllable" if part.is_nonsense else "word"] * (1, 0, 1.3)[number % 3]


def _ends_open(part: Part) -> bool:
    return part.pronunciation[-3:-1] in _OPEN_VOWELS and part.pronunciation[-1].isdigit()


def _phonemes(part: Part, number: int) -> Phonemes:
    pronunciation = "ER1" if part.pronunciation == "R" else part.pronunciation
    symbols = pronunciation.split()
    # A twin's w or l is as long as its partner's r, so that length gives nothing away.
    held = {
        place.index
        for each in (pronunciation, *(prompt.pronunciation for prompt in part.twin_of))
        for place in find_places(each, "r")
        if place.index < len(symbols) and symbols[place.index].rstrip("012") in ("R", "ER", "W", "L")
    }
    phonemes = [
        (
            phoneme,
            _held_s(part, number) / len(letters.lstrip("ˈˌ")) if at in held and phoneme not in "ˈˌ" else 0.0,
        )
        for at, letters in enumerate(spell(pronunciation, write_r=number % 2 == 1))
        for phoneme in letters
    ]
    if _ends_open(part):
        stops = "b" if part.is_nonsense else "pbdt"
        phonemes[-1:] = [
            (phonemes[-1][0].replace("ə", "ʌ"), _OPEN_VOWEL_S),
            (stops[number % len(stops)], _STOPPER_S),
        ]
    elif number >= _PLAIN_TAKES and symbols[-1] in _SWALLOWED:
        last = phonemes.pop()[0]
        phonemes += [(last, _RELEASED_S), *((each, 0.0) for each in ("h", last, "", last + "h")[number % 4])]
    return [*phonemes, (".", 0.0)]


def make_take(part: Part, number: int) -> bytes:
    """An Ogg Vorbis file. The carrier, the spelling and the pace vary with the take's number."""
    connected = bool(part.levels & {Level.PHRASE, Level.SENTENCE, Level.LONG_SENTENCE})
    kind = "phrase" if connected else "word" if part.pronunciation else "line"
    phonetic = kind == "word" or (connected and number % 4 == 3)
    if phonetic:
        sentences = [_phonemes(part, number)]
    else:
        sentences = [[(each, 0.0) for each in sentence] for sentence in spell_text(part.text)]
    gap = np.zeros(round(_GAP_S * RATE_HZ), np.float32)
    voice, carrier = _voice(NAMES[part.speaker]), _CARRIERS[number // 2 % len(_CARRIERS)]
    variety = 0.4 if number < 12 else 0.667
    said = [
        voice.say(
            each,
            carrier=carrier,
            slowness=_SLOWNESS[kind],
            variety=variety,
            cut=phonetic and _ends_open(part),
        )
        for each in sentences
    ]
    return _encode(np.concatenate([piece for each in said for piece in (gap, each)][1:]))


def _encode(samples: Floats) -> bytes:
    levels = _levels(samples)
    gain = min(_LOUDNESS / levels[levels > 0.2 * levels.max()].mean(), _PEAK / np.abs(samples).max())
    file = io.BytesIO()
    padded = np.pad(samples * gain, round(_MARGIN_S * RATE_HZ))
    soundfile.write(file, padded, RATE_HZ, format="OGG", subtype="VORBIS", compression_level=0.65)
    return file.getvalue()
