"""Made-up practice, put into the records as the game would."""

import random
from datetime import datetime, timedelta

from roarbit.practice import Ask, Kind, Level, built_in, make_prompt, probe_words
from roarbit_scoring import Result, SoundScore, Verdict
from tests.support.speech import spoken


def log_try(records, child, word="ring", score=90.0, *, kind=Kind.PRACTICE, **options):
    """`score` may also be the verdict of a try that was not judged."""
    prompt = make_prompt(word)
    if isinstance(score, Verdict):
        result = Result(word, score, scorer_version="v1")
    else:
        verdict = Verdict.of_score(score)
        heard = {Verdict.GOOD: "r", Verdict.CLOSE: "vowel", Verdict.NOT_YET: "w"}[verdict]
        sound = SoundScore(
            prompt.contexts[0], True, score, verdict, heard, 0.36, 0.5, 1300, 3600 - 14 * score
        )
        result = Result(
            word, verdict, score, heard, None, (sound,), (260, 3400), options.pop("version", "v1")
        )
    samples = options.pop("samples") if "samples" in options else spoken("ring")
    ask = Ask(prompt, kind, prompt.level, prompt.contexts[0])
    return records.log.add(child, ask, result, samples, **options).id


def practise(records, child, *, days, tries=20, first=0.3, last=0.9, seed=0, samples=None):
    """A session a day up to today, in which the chance of a good r goes from `first` to `last`."""
    rng, samples = random.Random(seed), spoken("ring") if samples is None else samples
    words = [each.text for each in rng.sample(built_in(levels=[Level.WORD, Level.LONGER_WORD]), 24)]
    with records.database.transaction():
        for day in range(days):
            chance = first + (last - first) * day / max(days - 1, 1)
            start = datetime.now().replace(hour=0, minute=0) - timedelta(days - 1 - day)
            probes = [each.text for each in probe_words()[:10]] if day % 5 == 0 else []
            for at, word in enumerate([*probes, *rng.choices(words, k=tries)]):
                score = rng.uniform(70, 100) if rng.random() < chance else rng.uniform(5, 69)
                kind = Kind.PROBE if at < len(probes) else Kind.PRACTICE
                now = start + timedelta(seconds=7 * at)
                log_try(
                    records,
                    child,
                    word,
                    round(score, 1),
                    kind=kind,
                    now=now,
                    samples=samples,
                )
