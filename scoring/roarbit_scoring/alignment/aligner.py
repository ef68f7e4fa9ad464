"""Finds the templates of a prompt, and the one that an attempt fits best."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from roarbit_scoring.acoustics.network import Frames
from roarbit_scoring.alignment import templates
from roarbit_scoring.alignment.align import Alignment, align, relative_phones
from roarbit_scoring.alignment.exemplars import Exemplar, ExemplarStore
from roarbit_scoring.alignment.templates import EDGE, Template
from roarbit_scoring.phonetics.lexicon import WORD_BREAK
from roarbit_scoring.phonetics.transcription import Transcription

_MOST_REPEATS = 3
_REPEAT_FROM_FRAMES = 8  # of speech outside the prompt
_REPEAT_GAIN = 0.35  # nats that a repeat must save for each frame of speech outside the prompt


def _template_of(exemplar: Exemplar, sound: str) -> Template:
    plain = templates.from_pronunciation(exemplar.pronunciation, sound)
    return templates.from_exemplar(plain, exemplar.phones, exemplar.owners)


class Aligner:
    def __init__(self, sounds: Path | None) -> None:
        """`sounds` has a folder for each sound. None means no exemplars, as while training makes them."""
        self.exemplars_of = cache(lambda sound: ExemplarStore(sounds and sounds / sound / "exemplars.npz"))
        self._templates = lru_cache(256)(self._make_templates)

    def _make_templates(self, prompt: Transcription) -> list[Template]:
        store = self.exemplars_of(prompt.sound)
        made = [templates.from_pronunciation(variant, prompt.sound) for variant in prompt.variants]
        return made + [
            _template_of(each, prompt.sound) for variant in prompt.variants for each in store.of(variant)
        ]

    def align(self, frames: Frames, prompt: Transcription, exemplars: Sequence[Exemplar] = ()) -> Alignment:
        """Aligns to the prompt, or to the prompt repeated if that explains the speech better."""
        relative = relative_phones(frames.phones)
        best = align(
            relative, self._templates(prompt) + [_template_of(each, prompt.sound) for each in exemplars]
        )
        once = " ".join(best.template.symbols)
        for count in range(2, _MOST_REPEATS + 1):
            outside = frames.speech[best.frame_owners() == EDGE].sum()
            if outside < _REPEAT_FROM_FRAMES:
                break
            repeated = templates.from_pronunciation(f" {WORD_BREAK} ".join([once] * count), prompt.sound)
            again = align(relative, [repeated])
            if again.path.cost > best.path.cost - _REPEAT_GAIN * outside:
                break
            best = again
        return best
