"""Models in the game's own voice, for words that nobody has recorded. It needs the optional extra `voice`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from roarbit.clinic.words import kokoro
from roarbit.clinic.words.kokoro import FILES, HUB_NAME, Kokoro
from roarbit.clinic.words.media import trimmed_model
from roarbit.errors import UserError
from roarbit.practice import Prompt
from roarbit_scoring.acoustics.samples import Floats, to_mono
from roarbit_scoring.phonetics.lexicon import WORD_BREAK, words_of
from roarbit_scoring.phonetics.sounds import sound_named
from roarbit_scoring.results import Verdict

if TYPE_CHECKING:
    from roarbit_scoring import Scorer

_SPEEDS = (0.85, 0.85, 0.95, 0.95, 0.75, 0.75)
"""The speed of each take."""


def is_installed() -> bool:
    return all(map(find_spec, ("onnx", "onnxruntime", "huggingface_hub")))


def _hub() -> Any:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub

    return huggingface_hub


def downloaded_voice() -> Path | None:
    """The model's folder, if it has been downloaded. It opens no connection."""
    files = [_hub().try_to_load_from_cache(HUB_NAME, name) for name in FILES]
    return Path(files[0]).parent if all(isinstance(file, str) for file in files) else None


@contextmanager
def _loading() -> Iterator[None]:
    if not is_installed():
        raise UserError('The synthetic voice is an optional extra. Install "roarbit[voice]" to use it.')
    try:
        yield
    except Exception as error:  # the hub, the disk and ONNX each fail in ways of their own
        raise UserError(
            "The voice could not be loaded. Name no folder while you are online, "
            f"or else one that has {' and '.join(FILES)} of {HUB_NAME}."
        ) from error


def fetch_voice(folder: str) -> Path:
    """The voice's folder. With no `folder` given, the voice is downloaded once."""
    with _loading():
        if folder:
            return Path(folder).expanduser().absolute()
        first, *_ = [_hub().hf_hub_download(HUB_NAME, name) for name in FILES]
        return Path(first).parent


@lru_cache(1)
def load_voice(folder: Path) -> Kokoro:
    with _loading():
        return Kokoro(folder)


def synthesise(voice: Kokoro, prompt: Prompt, scorer: "Scorer") -> Floats | None:
    """The first take that the scorer calls good, if any is: a model with a bad sound teaches the error."""
    said, style = prompt.pronunciation.split(f" {WORD_BREAK} "), kokoro.styles()[0]
    words = words_of(prompt.text) if len(words_of(prompt.text)) == len(said) else [""] * len(said)
    for take, speed in enumerate(_SPEEDS):
        if len(said) == 1:
            sound = voice.say_word(said[0].split(), style, speed, take)
        else:
            sound = voice.say([*kokoro.in_a_sentence(words, said), "."], style, speed + 0.03 * take)
        model = trimmed_model(to_mono(np.pad(sound, kokoro.RATE_HZ // 5), kokoro.RATE_HZ))
        if is_good_model(model, prompt, scorer):
            return model
    return None


def is_good_model(model: Floats, prompt: Prompt, scorer: "Scorer") -> bool:
    """Whether the scorer calls the model good. True for an unscored sound, which only the SLP can judge."""
    if not sound_named(prompt.sound).is_scored:
        return True
    result = scorer.score(model, prompt.text, sound=prompt.sound, pronunciation=prompt.pronunciation)
    return result.verdict is Verdict.GOOD
