"""How often the screener's first guess is right, on real single words.

python -m tests.benchmarks.screener [--split dev]. It needs shared/speech. docs/accuracy.md has the figures.
"""

import argparse
import random
from collections import Counter

from roarbit.practice import Twin
from roarbit.practice.content.word_data import word_data
from roarbit.practice.screening import Item
from roarbit_scoring import Scorer
from roarbit_scoring.phonetics.phones import OMITTED
from roarbit_scoring.transcribing import likeliest
from tests.support import real_speech as real

WORDS = 600
LOST_BEFORE = dict.fromkeys("PTKMNLW", "S")


def guess(frames, phones):
    slots = Item(Twin("", " ".join(phones))).slots
    return likeliest(frames, " ".join(phones), {slot.index_: slot.usual_errors for slot in slots})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    split, scorer, rng, errors = (
        parser.parse_args().split,
        Scorer.load(),
        random.Random(0),
        word_data("screener")["errors"],
    )
    found = [
        each
        for corpus in ("robotutor", "gcompris")
        for each in real.recordings(split, corpus)
        if len(each["words"]) == 1
    ]
    right, asked = Counter(), Counter()

    def count(what, is_right):
        right[what] += is_right
        asked[what] += 1

    for recording in rng.sample(found, WORDS):
        phones = [each[0] for each in recording["words"][0]["phones"]]
        if (frames := scorer.listen(real.read(recording["file"]))) is None:
            continue
        for at, said in guess(frames, phones).items():
            count("a right consonant is left alone", said == phones[at])
        # The word is then put to a prompt for which it is a usual error.
        swaps = [
            (at, meant)
            for at, said in enumerate(phones)
            for meant in errors
            if said in errors[meant].split() and meant != "ER"
        ]
        for at, meant in rng.sample(swaps, min(len(swaps), 1)):
            count(
                "a substitution is named",
                guess(frames, [*phones[:at], meant, *phones[at + 1 :]])[at] == phones[at],
            )
        if phones[-1] not in errors:
            count(
                "a missing last consonant is named",
                guess(frames, [*phones, rng.choice("PTKDGSZMN")])[len(phones)] == OMITTED,
            )
        if first := LOST_BEFORE.get(phones[0]):
            count(
                "a missing first consonant of a blend is named", guess(frames, [first, *phones])[0] == OMITTED
            )
    for what, total in asked.items():
        print(f"{what}: {right[what] / total:.1%} ({total})")


if __name__ == "__main__":
    main()
