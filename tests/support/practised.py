"""Made-up practice, put into the records as the game would."""

import random
from datetime import date, datetime, time, timedelta

from roarbit.clinic.review.progress import Review
from roarbit.practice import Ask, Kind, Level, built_in, make_prompt, probe_words
from roarbit.practice.progress.period import Period
from roarbit.records import Cueing, Judge
from roarbit_scoring import Result, SoundScore, Verdict
from tests.support.speech import spoken

LIVE = {"judge": Judge.SLP, "cueing": Cueing.NONE}
"""The options for a try that the SLP judged in a session."""
_OF_THE_ASK = ("game", "guide", "cued", "model")


def _sound_score(prompt, context, score):
    verdict = Verdict.of_score(score)
    heard = {Verdict.GOOD: prompt.sound, Verdict.CLOSE: "vowel", Verdict.NOT_YET: "w"}[verdict]
    return SoundScore(context, True, score, verdict, heard, 0.36, 0.5, 1300, 3600 - 14 * score)


def log_try(
    records,
    child,
    word="ring",
    score=90.0,
    *,
    kind=Kind.PRACTICE,
    sound="r",
    version="v1",
    nearness=None,
    **options,
):
    """`score` may also be one for each of the word's sounds, or the verdict of a try that was not judged."""
    prompt = make_prompt(word, sound=sound)
    if isinstance(score, Verdict):
        result = Result(word, score, scorer_version=version)
    else:
        scores = score if isinstance(score, tuple) else (score,)
        sounds = tuple(_sound_score(prompt, *each) for each in zip(prompt.contexts, scores, strict=False))
        worst = min(sounds, key=lambda each: each.score)
        result = Result(
            word, worst.verdict, worst.score, worst.heard, None, sounds, (260, 3400), version, nearness
        )
    samples = options.pop("samples") if "samples" in options else spoken("ring")
    options.setdefault("model", kind != Kind.PROBE)
    asked = {name: options.pop(name) for name in _OF_THE_ASK if name in options}
    ask = Ask(prompt, kind, options.pop("level", prompt.level), prompt.contexts[0], **asked)
    return records.log.add(child, ask, result, samples, **options).id


def days_ago(days):
    """Just after that day's midnight, and so never in the future."""
    return datetime.combine(date.today() - timedelta(days), time(0, 1))


def sitting(records, child, good, *, of=10, ago=0, samples=None, **options):
    with records.database.transaction():
        for at in range(of):
            log_try(
                records, child, score=90 if at < good else 20, now=days_ago(ago), samples=samples, **options
            )


def sittings(records, child, goods, *, ago=0, **options):
    """One a day, with this many good tries. The last was `ago` days before today."""
    for left, good in zip(range(len(goods), 0, -1), goods, strict=True):
        sitting(records, child, good, ago=ago + left - 1, **options)


def review_of(records, child, period=None, sound="r"):
    return Review(records, child, sound, period or Period(), date.today())


def practise(records, child, *, days, tries=20, first=0.3, last=0.9, seed=0, samples=None):
    """A session a day up to today, in which the chance of a good r goes from `first` to `last`."""
    rng, samples = random.Random(seed), spoken("ring") if samples is None else samples
    words = [each.text for each in rng.sample(built_in("r", levels=[Level.WORD, Level.LONGER_WORD]), 24)]
    with records.database.transaction():
        for day in range(days):
            chance = first + (last - first) * day / max(days - 1, 1)
            start = datetime.now().replace(hour=0, minute=0) - timedelta(days - 1 - day)
            probes = [each.text for each in probe_words("r")[:10]] if day % 5 == 0 else []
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
