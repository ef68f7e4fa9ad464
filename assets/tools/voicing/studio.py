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
from onnx.utils import Extractor

from roarbit.practice import Level
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import Floats, Indices
from roarbit_scoring.phonetics.sounds import find_places, sound_named
from voicing.holding import buzz, held_share, hold, hush, landmarks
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
_HELD_S = {"sound": 0.4, "syllable": 0.12, "word": 0.08}
_VOWELS = "aeiouɑɒɔəɛɜɪʊʌː"
_LASTING = ("R", "ER", "W", "L", "Y", "S", "Z", "SH", "ZH", "TH", "DH", "F", "V", "M", "N")
# A held take is first said with each sound this long, and then slowed.
_BRIEF_S = 0.3
_BUZZING = ("Z", "ZH", "V", "DH")
_PLANNED_MARKS = (0.15, 0.55, 1.0, 1.5)
"""Its landmarks, where 0 to 1 is the sound before the target, and 1 to 2 the target."""
# The voices turn "kah" into "car" and "zebra" into "zebrer". A stop after the vowel prevents that, and is
# cut off again.
_OPEN_VOWELS = ("AA", "AE", "AH", "AO", "EH", "IH")
_OPEN_VOWEL_S = 0.22
_STOPPER_S = 0.05
# They also swallow some final consonants. If plain takes fail, those are drawn out, doubled or aspirated.
_SWALLOWED = ("P", "G", "F")
_PLAIN_TAKES = 18
_OTHER_VOICE_FROM = 30
"""From this take the second voice says what the first could not, unless it would give a pair away."""
_RELEASED_S = 0.14
_TH_GAIN = 2.5
"""The voices' th is too faint to be told from f."""
_FADE_S = 0.12
_LOUDNESS = 0.1
_PEAK = 0.85
_QUIET = 0.006  # of the loudest frame; final stops and f are above it

Phonemes = list[tuple[str, float]]
"""Each phoneme, and the least time that it lasts."""


class Voice:
    """A Piper voice in two halves: one plans the frames, and the other turns frames into sound."""

    def __init__(self, name: str) -> None:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        settings = Path(hf_hub_download("rhasspy/piper-voices", file + ".json"))
        self._ids = json.loads(settings.read_text(encoding="utf-8"))["phoneme_id_map"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._planner, self._vocoder = (
            onnxruntime.InferenceSession(half.SerializeToString(), options)
            for half in _halves(onnx.load(hf_hub_download("rhasspy/piper-voices", file)))
        )

    def plan(
        self, phonemes: Phonemes, *, carrier: str, slowness: float, variety: float
    ) -> tuple[Floats, Indices]:
        """(channels, frames) from the carrier's pause on, and the frame at which each phoneme starts."""
        spoken = [("^", 0.0), *((each, _PAUSE_S * (each == ",")) for each in carrier), *phonemes]
        # Every phoneme is followed by a blank. Drawing out a consonant's blank would add a vowel.
        ids = [each for phoneme, _ in spoken for each in (self._ids[phoneme][0], 0)] + self._ids["$"]
        shares = [(seconds / 2,) * 2 if each in _VOWELS else (seconds, 0) for each, seconds in spoken]
        frames, lengths = self._planner.run(
            None,
            {
                "input": np.array([ids]),
                "input_lengths": np.array([len(ids)]),
                "scales": np.array([variety, slowness, variety * 0.7], np.float32),
                "least": (np.append(shares, 0) * RATE_HZ / FRAME).astype(np.float32),
            },
        )
        starts = np.cumsum([0, *lengths.ravel()]).astype(int)[::2]
        comma = starts[1 + carrier.index(",")]
        return frames[0, :, comma:], starts[1 + len(carrier) :] - comma

    def sound(self, frames: Floats, start: int) -> Floats:
        """What follows the quietest moment before the frame `start` is kept, and the rest is silenced."""
        name = self._vocoder.get_inputs()[0].name
        samples = self._vocoder.run(None, {name: frames[None].astype(np.float32)})[0].ravel()
        samples[: int(np.convolve(_levels(samples), np.ones(5), "same")[2:start].argmin() + 2) * FRAME] = 0
        return samples


def _halves(model: onnx.ModelProto) -> tuple[onnx.ModelProto, onnx.ModelProto]:
    """The planner also takes each phoneme's least number of frames, and tells the number that it got."""
    graph = model.graph
    at = next(at for at, node in enumerate(graph.node) if node.op_type == "Ceil")
    graph.node.insert(at, onnx.helper.make_node("Max", [graph.node[at].input[0], "least"], ["held"]))
    rounding = graph.node[at + 1]
    rounding.input[0] = "held"
    frames = next(node.input[0] for node in graph.node if node.name == "/dec/conv_pre/Conv")
    least, *between = (
        onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
        for name in ("least", frames, rounding.output[0])
    )
    graph.input.append(least)
    graph.value_info.extend(between)
    cutter = Extractor(model)
    return (
        cutter.extract_model([each.name for each in graph.input], [each.name for each in between]),
        cutter.extract_model([frames], ["output"]),
    )


def _levels(samples: Floats) -> Floats:
    return samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)


def _trim(samples: Floats) -> Floats:
    levels = _levels(samples)
    sounding = np.flatnonzero(levels > _QUIET * levels.max())
    kept = samples[max(sounding[0] - 1, 0) * FRAME : (sounding[-1] + 2) * FRAME]
    edge = np.minimum(np.arange(len(kept)), FRAME) / FRAME
    return (kept * edge * edge[::-1]).astype(np.float32)


_voice = cache(Voice)


def _drawn_out(part: Part) -> set[int]:
    """Where the sound is, or in a twin its stand-in, so that length gives nothing away. Stops stay short."""
    symbols = part.pronunciation.split()
    return {
        place.index
        for prompt in (*part.models, *part.twin_of)
        for place in find_places(prompt.pronunciation, prompt.sound)
        if len(prompt.pronunciation.split()) == len(symbols)
        and symbols[place.index].rstrip("012") in set(_LASTING) - set(_BUZZING)
    }


def _held_s(part: Part, number: int) -> float:
    """The sound is drawn out a little in a word, as an SLP models it, and more in a syllable."""
    if Level.SOUND in part.levels:
        return _HELD_S["sound"]
    return _HELD_S["syllable" if part.is_nonsense else "word"] * (1, 0, 1.3)[number % 3]


def _ends_open(part: Part) -> bool:
    """Not so the "uh" of "guh", which should stay brief."""
    is_open = part.pronunciation[-3:-1] in _OPEN_VOWELS and part.pronunciation[-1].isdigit()
    return is_open and Level.SOUND not in part.levels


def _phonemes(part: Part, number: int) -> Phonemes:
    pronunciation, held = part.pronunciation, _drawn_out(part)
    symbols = pronunciation.split()
    phonemes = [
        (
            phoneme,
            _held_s(part, number) / len(letters.lstrip("ˈˌ")) if at in held and phoneme not in "ˈˌ" else 0.0,
        )
        for at, letters in enumerate(spell(pronunciation, write_r=number % 2 == 1))
        for phoneme in letters
    ]
    if symbols[0] == "CH":  # the voices fade it in like a sh, unless it is given more of a stop
        phonemes[:0] = [(each, 0.0) for each in ("t", "ˈ", "ˈt")[number % 3]]
    if symbols[0] == "Z":  # it keeps its voice only after a hum, which is cut off again
        phonemes.insert(0, ("n", 0.0))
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


def _share_of(wanted: str, samples: Floats, phonemes: Phonemes, starts: Indices) -> np.ndarray:
    """For each sample, 1 inside this phoneme and 0 outside it, with a frame's ramp between."""
    frames = np.zeros(len(samples) // FRAME + 1)
    for at, (phoneme, _) in enumerate(phonemes):
        frames[starts[at] : starts[at + 1]] = phoneme == wanted
    return np.interp(np.arange(len(samples)) / FRAME - 0.5, range(len(frames)), frames)


def _with_clear_th(samples: Floats, phonemes: Phonemes, starts: Indices) -> Floats:
    return (samples * _TH_GAIN ** _share_of("θ", samples, phonemes, starts)).astype(np.float32)


def _held_take(scorer: Scorer, voice: Voice, part: Part, number: int) -> Floats:
    """The voices cannot keep a sound up for long, so it is said briefly and then slowed."""
    symbols, sound = part.pronunciation.split(), sound_named(part.models[0].sound)
    # The voices know an r with no vowel only as "er", and other consonants best before a vowel.
    symbols = ["ER1"] if symbols == ["R"] else symbols
    spelled = spell(" ".join([*symbols, *["AA1"] * (not sound.formants)]), write_r=number % 2 == 1)
    phonemes = [
        (each, _BRIEF_S / len(letters.lstrip("ˈˌ")) * (each not in "ˈˌ" and drawn_out))
        for drawn_out, letters in zip([*map(_lasts, symbols), False], spelled, strict=False)
        for each in letters
    ]
    carrier = _CARRIERS[number // 2 % len(_CARRIERS)]
    frames, starts = voice.plan([*phonemes, (".", 0.0)], carrier=carrier, slowness=1.3, variety=0.3)
    samples = _with_clear_th(voice.sound(frames, starts[0] + 1), phonemes, starts)
    if sound.formants:  # it blends into its neighbours, so only the meter can find it
        marks = landmarks(scorer, sound.name, samples, RATE_HZ, after_stop=len(symbols) > 2)
    else:
        edges = starts[np.cumsum([0, 0, *map(len, spelled)])][-4:-1] * FRAME / RATE_HZ
        marks = np.interp(_PLANNED_MARKS, (0, 1, 2), edges)
    glides = len(symbols) > 1 and _lasts(symbols[-2])
    slowed = hold(samples, RATE_HZ, marks, alone=len(symbols) == 1, glides=glides)
    if symbols[-1] in _BUZZING:
        slowed = buzz(slowed, RATE_HZ, held_share(slowed, RATE_HZ))
    elif symbols[-1] == "SH":
        slowed = hush(slowed, RATE_HZ, held_share(slowed, RATE_HZ))
    return _trim(_faded(_faded(slowed, _FADE_S)[::-1], 0.02)[::-1])


def _lasts(symbol: str) -> bool:
    return symbol[-1].isdigit() or symbol in _LASTING


def _faded(samples: Floats, seconds: float) -> Floats:
    return samples * np.minimum(np.arange(len(samples))[::-1] / (seconds * RATE_HZ), 1)


def make_take(scorer: Scorer, part: Part, number: int) -> bytes:
    """An Ogg Vorbis file. The carrier, the spelling and the pace vary with the take's number."""
    is_paired = part.twin_of or any(each.twins for each in part.models)
    speaker = 1 if number >= _OTHER_VOICE_FROM and not is_paired else part.speaker
    voice, carrier = _voice(NAMES[speaker]), _CARRIERS[number // 2 % len(_CARRIERS)]
    if part.held:
        return _encode(_held_take(scorer, voice, part, number))
    connected = bool(part.levels & {Level.PHRASE, Level.SENTENCE, Level.LONG_SENTENCE})
    kind = "phrase" if connected else "word" if part.pronunciation else "line"
    phonetic = kind == "word" or (connected and number % 4 == 3)
    if phonetic:
        sentences = [_phonemes(part, number)]
    else:
        sentences = [[(each, 0.0) for each in sentence] for sentence in spell_text(part.text)]
    pieces = []
    for phonemes in sentences:
        variety = 0.4 if number % _OTHER_VOICE_FROM < 12 else 0.667
        frames, starts = voice.plan(phonemes, carrier=carrier, slowness=_SLOWNESS[kind], variety=variety)
        samples = voice.sound(frames, starts[0] + 1)
        samples = _with_clear_th(samples, phonemes, starts) if part.pronunciation else samples
        if phonetic and not speaker and number % 3 != 2 and any(each.sound == "z" for each in part.models):
            samples = buzz(samples, RATE_HZ, _share_of("z", samples, phonemes, starts))
        if phonetic and part.pronunciation.startswith("Z "):
            samples[: (starts[1] - 1) * FRAME] = 0
        if phonetic and _ends_open(part):
            samples = _faded(samples[: starts[len(phonemes) - 2] * FRAME], _FADE_S)
        pieces += [np.zeros(round(_GAP_S * RATE_HZ), np.float32), _trim(samples)]
    return _encode(np.concatenate(pieces[1:]))


def _encode(samples: Floats) -> bytes:
    levels = _levels(samples)
    gain = min(_LOUDNESS / levels[levels > 0.2 * levels.max()].mean(), _PEAK / np.abs(samples).max())
    file = io.BytesIO()
    padded = np.pad(samples * gain, round(_MARGIN_S * RATE_HZ))
    soundfile.write(file, padded, RATE_HZ, format="OGG", subtype="VORBIS", compression_level=0.65)
    return file.getvalue()
