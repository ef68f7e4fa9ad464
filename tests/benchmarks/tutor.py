"""Made-up children who answer with sound, through a room, the listener, the judge and the real lessons.

python -m tests.benchmarks.tutor [--children 4] [SOUND ...]. It needs the `train` extra and shared/speech.
docs/tutor.md has the figures.
"""

import argparse
import os
import random
import tempfile
from contextlib import ExitStack
from statistics import fmean
from unittest.mock import patch

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", ROARBIT_HOME=tempfile.mkdtemp())

from roarbit.play.scenes.grown_ups.problem import Problem
from roarbit.practice import Effort, Focus, Plan
from roarbit.practice.selection.cueing import CueChooser
from roarbit.records import Records
from roarbit_scoring import Scorer
from roarbit_scoring.phonetics.sounds import teaching_of
from tests.support.cards import start
from tests.support.rooms import ROOMS
from tests.support.sounding_child import TROUBLES, SoundingChild, Voice, speakers
from tests.support.stage import Stage
from training.altering.praat import seed_praat

MOST_TRIES = 40
_AGE = 6


def has_the_sound(child):
    """Two of the last three tries were right, and praised."""
    return sum(is_right and turn.reply.praise for is_right, turn in child.tries[-3:]) >= 2


def teach(stage, records, trouble, number, *, at_random):
    rng = random.Random(f"{trouble} {number}")
    seed_praat(number + 1)
    record = records.children.add(f"Child {len(records.children.all())}", _AGE)
    records.children.set_plan(record, Plan(trouble.sound))
    voice = Voice(speakers()[number % len(speakers())], _AGE, rng)
    child = SoundingChild(stage, trouble, voice, ROOMS[number % len(ROOMS)], rng)
    cues = [name for name, guide in teaching_of(trouble.sound).guides.items() if not guide.steps]
    with ExitStack() as stack:
        stack.enter_context(patch.object(Scorer, "meter", lambda *_, **__: None))  # it only moves the ship
        if at_random:
            stack.enter_context(patch.object(CueChooser, "choose", lambda *_, **__: rng.choice(cues)))
        start(stage.shell, record, Focus.LESSON)
        while not has_the_sound(child) and len(child.tries) < MOST_TRIES:
            if isinstance(stage.scene, Problem):  # advice on the room, which a simulated family cannot take
                stage.tap("Try again")
            elif ask := stage.turn():
                child.answer(ask)
            elif not isinstance(stage.scene, Problem):
                start(stage.shell, record, Focus.LESSON)
    return child


def report(name, taught, guessed):
    """Each child with their trouble."""
    fits = [
        cue in trouble.eased_by
        for trouble, each in taught
        for cue, was_right in each.cues_heard
        if not was_right
    ]
    wrong = [turn for _, each in taught + guessed for is_right, turn in each.tries if not is_right]
    ours, chance = (fmean(len(each.tries) for _, each in some) for some in (taught, guessed))
    print(
        f"{name:22} cue fits {sum(fits) / max(len(fits), 1):4.0%} ({len(fits)}),",
        f"tries {ours:4.1f} against {chance:4.1f} at random ({ours / chance:.0%}),",
        f"never got there {sum(not has_the_sound(each) for _, each in taught)}",
        f"and {sum(not has_the_sound(each) for _, each in guessed)};",
        f"of {len(wrong)} wrong sounds {sum(turn.reply.praise for turn in wrong)} praised,",
        f"{sum(turn.reply.effort is Effort.NEARER for turn in wrong)} warmer,",
        f"{sum(not turn.attempt.counts for turn in wrong)} asked again",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sounds", nargs="*")
    parser.add_argument("--children", type=int, default=4, help="for each cause, and each tutor")
    options = parser.parse_args()
    stage, records, everyone = Stage((64, 36)), Records.open(), ([], [])
    for trouble in (each for each in TROUBLES if each.sound in (options.sounds or each.sound.split())):
        groups = [
            [
                (trouble, teach(stage, records, trouble, n, at_random=at_random))
                for n in range(options.children)
            ]
            for at_random in (False, True)
        ]
        report(f"{trouble.sound}: {trouble.cause}", *groups)
        for so_far, group in zip(everyone, groups, strict=True):
            so_far += group
    report("all", *everyone)
    stage.shell.close()


if __name__ == "__main__":
    main()
