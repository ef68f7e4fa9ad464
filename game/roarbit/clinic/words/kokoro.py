"""The Kokoro speech model, which says the game's own words and a therapist's. It needs the extra `voice`."""

# ruff: noqa: RUF001

import json
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from roarbit_assets import ROOT
from roarbit_scoring.acoustics.samples import Floats
from roarbit_scoring.phonetics.lexicon import WORD_BREAK

HUB_NAME = "onnx-community/Kokoro-82M-v1.0-ONNX"
FILES = ("tokenizer.json", "onnx/model.onnx")
RATE_HZ = 24_000
_FRAME = 600
_FRAME_S = _FRAME / RATE_HZ
_MOST_FRAMES_BEFORE_A_WORD = 18
"""The model keeps silent for 16 frames, and fills any more that it has planned with a stray vowel."""
_CLOSING = ("P", "B", "T", "D", "K", "G", "CH", "JH", "F", "V", "TH", "DH", "S", "Z", "SH", "ZH")
_MOST_FRAMES_OF_A_CLOSING_SOUND = 6
"""If one of `_CLOSING` lasts longer at the end of a word, the model adds a vowel: "tubby" for tub."""
_CARRIER = ("N", "AW1", WORD_BREAK, "S", "EY1", ",", WORD_BREAK)
_CARRIER_PAUSE_S, _SOUND_LEADS_FRAMES = 0.3, 3
_LETTERS = {
    **{"CH": "ʧ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "ʤ", "NG": "ŋ", "R": "ɹ", "SH": "ʃ", "TH": "θ"},
    **{"Y": "j", "ZH": "ʒ", "AA": "ɑ", "AE": "æ", "AH": "ʌ", "AO": "ɔ", "AW": "W", "AY": "I", "EH": "ɛ"},
    **{"ER": "ɜɹ", "EY": "A", "IH": "ɪ", "IY": "i", "OW": "O", "OY": "Y", "UH": "ʊ", "UW": "u"},
    **{"AH0": "ə", "ER0": "əɹ", WORD_BREAK: " "},
}
_STRESS = {"1": "ˈ", "2": "ˌ"}
_WEAK = (
    "a an and as at be but for from her him his in is it me of on or than the them to us was with you your"
)
_HALF_WEAK = "are by can did do had has have he i if its my our she so that their they we were will"
_WEAK_FORMS = {
    "a": "AH0",
    "an": "AH0 N",
    "and": "AE0 N D",
    "to": "T AH0",
    "was": "W AH0 Z",
    "of": "AH0 V",
    "on": "AO2 N",
}


def in_a_sentence(words: Sequence[str], pronunciations: Sequence[str]) -> list[str]:
    """The symbols of words that are said without a pause, in which the small words lose their stress."""
    symbols: list[str] = []
    for at, (word, phones) in enumerate(zip(words, pronunciations, strict=True)):
        if at + 1 < len(words) and word in _HALF_WEAK.split():
            phones = phones.replace("1", "2")
        elif at + 1 < len(words) and word in _WEAK.split():
            phones = _WEAK_FORMS.get(word, phones.replace("1", "0"))
            if word in ("the", "to") and pronunciations[at + 1].split()[0][-1].isdigit():
                phones = "DH IY0" if word == "the" else "T UW0"
        symbols += [*phones.split(), WORD_BREAK]
    return symbols[:-1]


def spell(symbols: Sequence[str]) -> list[str]:
    """Kokoro's letters for each ARPAbet symbol. Punctuation stands for itself."""
    spelled = []
    for before, symbol, after in zip(["", *symbols], symbols, [*symbols[1:], ""], strict=False):
        letters = _LETTERS.get(symbol) or _LETTERS.get(symbol.rstrip("012"), symbol.lower())
        is_flap = symbol == "T" and before[-1:] in ("0", "1", "2", "R") and after.endswith("0")
        spelled.append("T" if is_flap else _STRESS.get(symbol[-1], "") + letters)
    return spelled


@cache
def styles() -> list[Floats]:
    """Each game voice's style, with a row for each length of utterance. The first voice says the models."""
    with np.load(ROOT / "model" / "voices.npz") as voices:
        return [voices[name].astype(np.float32) for name in voices]


class Kokoro:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        self._ids = json.loads((folder / FILES[0]).read_bytes())["model"]["vocab"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(_with_timing(folder / FILES[1]), options)

    def _run(
        self,
        symbols: Sequence[str],
        style: Floats,
        speed: float,
        least_s: Sequence[float],
        most_before: float,
    ) -> tuple[Floats, np.ndarray]:
        """The sound, and the frame at which each symbol was planned to begin."""
        spelled = spell(symbols)
        ids = [0, *(self._ids[letter] for letter in "".join(spelled)), 0]
        ends = np.cumsum([1, *map(len, spelled)])
        least, most = np.zeros(len(ids), np.float32), np.full(len(ids), np.inf, np.float32)
        least[ends[1 : len(least_s) + 1] - 1] = np.divide(least_s, _FRAME_S).round()
        most[0] = most_before
        if len(symbols) > 1 and symbols[-2] in _CLOSING and not symbols[-1].isalnum():
            most[-3] = max(least[-3], _MOST_FRAMES_OF_A_CLOSING_SOUND)
        inputs = {
            "input_ids": np.array([ids]),
            "style": style[None, min(len(ids) - 2, len(style) - 1)],
            "speed": np.array([speed], np.float32),
            "least": least,
            "most": most,
        }
        samples, frames = self._session.run(None, inputs)
        return samples.ravel(), np.cumsum(frames.ravel()).astype(int)[ends - 1]

    def say(self, symbols: Sequence[str], style: Floats, speed: float) -> Floats:
        """Says several words. `symbols` include their punctuation."""
        return self._run(symbols, style, speed, (), np.inf)[0]

    def say_word(
        self, phones: Sequence[str], style: Floats, speed: float, take: int, least_s: Sequence[float] = ()
    ) -> Floats:
        """Says one word. An even `take` is cut from a phrase. `least_s` is each phone's least length."""
        if take % 2:
            return self._run([*phones, "."], style, speed, least_s, _MOST_FRAMES_BEFORE_A_WORD)[0]
        pauses = [_CARRIER_PAUSE_S * (each == ",") for each in _CARRIER]
        samples, starts = self._run([*_CARRIER, *phones, "."], style, speed, [*pauses, *least_s], 3)
        first, last = starts[[len(_CARRIER) - 2, len(_CARRIER)]] - _SOUND_LEADS_FRAMES
        gap = samples[first * _FRAME : last * _FRAME]
        quietest = int(np.convolve(gap**2, np.ones(2 * _FRAME), "valid").argmin()) + _FRAME
        return samples[first * _FRAME + quietest :]


def _with_timing(file: Path) -> bytes:
    """The ONNX model, edited to take each letter's least and most frames, and to output how many it got."""
    import onnx

    model: Any = onnx.load(file)
    graph, make = model.graph, onnx.helper
    at = next(at for at, node in enumerate(graph.node) if node.name == "/encoder/Clip")
    frames, graph.node[at].output[0] = graph.node[at].output[0], "planned"
    graph.node.insert(at + 1, make.make_node("Max", ["planned", "least"], ["held"]))
    graph.node.insert(at + 2, make.make_node("Min", ["held", "most"], [frames]))
    least, most, told = (
        make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in ("least", "most", frames)
    )
    graph.input.extend([least, most])
    graph.output.append(told)
    return model.SerializeToString()
