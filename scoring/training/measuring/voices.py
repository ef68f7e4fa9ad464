"""Measures the flag for another voice."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.verdict.voices import FEWEST_USUAL, is_other_voice, voice_of
from training.sets.clips import Speakers


def voices_by_speaker(scorer: Scorer, speakers: Speakers) -> dict[tuple, list]:
    voices: dict[tuple, list] = defaultdict(list)
    for token in speakers.tokens:
        who = token.recording
        if len(voices[key := (who.speaker, who.age, who.sex)]) < 40:
            voices[key].append(voice_of(scorer.network.frames(np.pad(token.samples, RATE_HZ // 4))))
    return voices


def measure(work: Path) -> None:
    """Tests each adult's words against each child's usual voice, and against the child's age alone."""
    voices = voices_by_speaker(Scorer.load(), Speakers(work, "report"))
    children = {who: own for who, own in voices.items() if (who[1] or 99) <= 12 and len(own) > FEWEST_USUAL}
    groups = {
        name: [
            voice
            for (_, age, sex), own in voices.items()
            if (age or 99) >= 18 and sex == wanted
            for voice in own
        ]
        for name, wanted in (("men", "m"), ("women", "f"))
    }
    print(f"{len(children)} children aged 6-12")
    for known in (FEWEST_USUAL, 0):
        for name, others in (*groups.items(), ("the child's own", None)):
            flags = [
                is_other_voice(voice, own[:known], age=age)
                for (_, age, _), own in children.items()
                for voice in others or own[FEWEST_USUAL:]
            ]
            words = len(others or flags)
            print(f"after {known} tries, {name}: {np.mean(flags):.1%} flagged ({words} words)")
