"""How many of a story's words are found in real read speech, and how often what is judged is another word.

`python -m tests.benchmarks.retelling [--split train] [--sound r]`

Each sentence is searched for its own words with the sound, and for those of other sentences, as many in all
as a story has. A find is that word if most of it lies where the corpus's timings have the word.
"""

import argparse
import random
from collections import Counter

import numpy as np
from threadpoolctl import threadpool_limits

from roarbit.practice.content.stories import words_to_find
from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.network import FRAME_S
from roarbit_scoring.spotting import cut_out, features_of, find_words, is_that_word
from tests.support.real_speech import read, recordings

WORDS_IN_A_STORY = 12
SETS = {
    "adults": ("librispeech", None),
    "adults and children, Harvard sentences": ("tsp", None),
    "children learning English": ("speechocean762", True),
}


def trials(scorer, found, sound):
    """For each sentence: how many words it holds, and each find with its result and whether it is right."""
    rng = random.Random(0)
    texts = [[word["text"] for word in each["words"]] for each in found]
    for recording, text in zip(found, texts, strict=True):
        own = words_to_find(text, sound)
        others = words_to_find(
            [word for each in rng.sample(texts, min(20, len(texts))) for word in each], sound
        )
        words = [*dict.fromkeys([*own, *others])][: max(WORDS_IN_A_STORY, len(own))]
        frames, outcomes = scorer.listen(read(recording["file"])), []
        for find in find_words(frames, [each.pronunciation for each in words], sound):
            word, middle_s = words[find.number], (find.first + find.last) / 2 * FRAME_S - frames.lead_s
            result = scorer.score(cut_out(frames, find), word.text, sound=sound, age=recording["age"])
            is_right = any(
                each["text"].lower() == word.text
                and each["phones"][0][1] <= middle_s <= each["phones"][-1][2]
                for each in recording["words"]
            )
            outcomes.append((find, result, is_right))
        yield len(own), outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="dev")
    parser.add_argument("--sound", default="r")
    parser.add_argument("--most", type=int, default=200, help="sentences of each set")
    parser.add_argument("--fit", action="store_true", help="also fit the odds that a find is the word")
    options = parser.parse_args()
    scorer, examples = Scorer.load(), []
    for name, (corpus, children) in SETS.items():
        found = [
            each for each in recordings(options.split, corpus, children=children) if len(each["words"]) > 2
        ]
        found, counts = random.Random(0).sample(found, min(options.most, len(found))), Counter()
        for held, outcomes in trials(scorer, found, options.sound):
            counts["held"] += held
            for find, result, is_right in outcomes:
                examples += [(features_of(find, result), is_right)] * result.verdict.judged
                if is_that_word(find, result):
                    counts["judged"] += 1
                    counts["right"] += is_right
                    counts["passed"] += is_right and result.verdict == "good"
        if counts["judged"]:
            print(
                f"{name}: found {counts['right'] / counts['held']:.1%} of {counts['held']};"
                f" another word {1 - counts['right'] / counts['judged']:.1%} of {counts['judged']} judged;"
                f" passed {counts['passed'] / counts['right']:.1%}"
            )
    if options.fit:
        from training.judging.fitting import fit_regression

        signs, rights = zip(*examples, strict=True)
        print(fit_regression(signs, np.array(rights)))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
