"""Models in a Piper voice, for words that nobody has recorded. It needs the optional extra `voice`."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from roarbit.clinic.words.ipa import to_espeak
from roarbit.clinic.words.media import trimmed_model
from roarbit.errors import UserError
from roarbit.practice import Prompt
from roarbit_scoring.acoustics.samples import Floats, to_mono
from roarbit_scoring.phonetics.lexicon import lookup, words_of
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import Verdict

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

USUAL_VOICE = "en_US-ljspeech-medium"
_HUB = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
_TAKES = 8
_SLOWNESS = 1.25


def is_installed() -> bool:
    return all(map(find_spec, ("piper", "huggingface_hub")))


def _hub() -> Any:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub

    return huggingface_hub


def _hub_name(voice: str) -> str | None:
    named = _VOICE_NAME.fullmatch(voice)
    return named and named.expand(r"\2/\1/\3/\4/\g<0>.onnx")


def downloaded_voice() -> Path | None:
    """The usual voice, if it has been downloaded. It opens no connection."""
    file = _hub().try_to_load_from_cache(_HUB, _hub_name(USUAL_VOICE))
    return Path(file) if isinstance(file, str) else None


@contextmanager
def _loading(voice: str) -> Iterator[None]:
    if not is_installed():
        raise UserError('Synthetic voices are an optional extra. Install "roarbit[voice]" to use them.')
    try:
        yield
    except Exception as error:  # the hub, the disk and ONNX each fail in ways of their own
        raise UserError(
            f'The voice "{voice[:100]}" could not be loaded. Give a name such as {USUAL_VOICE} '
            "while you are online, or a folder with a Piper voice's .onnx and .onnx.json files."
        ) from error


def fetch_voice(voice: str) -> Path:
    """By its name on the hub, which downloads it once, or from a folder or .onnx file."""
    with _loading(voice):
        if name := _hub_name(voice):
            _hub().hf_hub_download(_HUB, f"{name}.json")
            return Path(_hub().hf_hub_download(_HUB, name))
        chosen = Path(voice).expanduser().absolute()
        return chosen if chosen.is_file() else min(chosen.glob("*.onnx"))


@lru_cache(1)
def load_voice(file: Path) -> Any:
    with _loading(file.stem):
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        from piper import PiperVoice

        return PiperVoice.load(file)


def synthesise(voice: Any, prompt: Prompt, scorer: "Scorer") -> Floats | None:
    """The first take that the scorer calls good, if any is: a model with a bad sound teaches the error."""
    from piper import SynthesisConfig

    spoken = [f"[[{to_espeak(prompt.pronunciation)}]]."]
    readings = [lookup(word) for word in words_of(prompt.text)]
    if readings == [[prompt.pronunciation]] or (len(readings) > 1 and all(readings)):
        spoken.insert(0, prompt.text.replace("[", " ").rstrip(".") + ".")  # the voice knows spelling best
    for take in range(_TAKES):
        chunks = list(voice.synthesize(spoken[take % len(spoken)], SynthesisConfig(length_scale=_SLOWNESS)))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        model = trimmed_model(to_mono(np.pad(sound, chunks[0].sample_rate // 5), chunks[0].sample_rate))
        if is_good_model(model, prompt, scorer):
            return model
    return None


def is_good_model(model: Floats, prompt: Prompt, scorer: "Scorer") -> bool:
    """Of a sound that the scorer does not know, only she can tell."""
    if not sound_named(prompt.sound).is_scored:
        return True
    result = scorer.score(model, prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation)
    return result.verdict is Verdict.GOOD
