"""A made-up child who follows the game's own suggestions, through the real rules and log."""

import argparse
import random
from datetime import date, datetime, time, timedelta

from roarbit.practice import Coach
from roarbit.records import Records
from roarbit_scoring import Result, SoundScore, Verdict


def simulate(records, child, *, days, chance, close=0.3, seed=0, tries=None, until=None, samples=None):
    """`chance` is a number, or a function of the ask and the day's number. `tries` cuts each day short."""
    rng, plan = random.Random(seed), records.children.plan(child)
    for day in range(days):
        now = datetime.combine((until or date.today()) - timedelta(days - 1 - day), time(0, 5))
        coach = Coach(
            child.profile,
            plan,
            records.log.history(child),
            listed=records.lists.of_plan(plan),
            session=str(now),
            rng=rng,
        )
        with records.database.transaction():
            while coach.done_today(now) < (tries or plan.daily_dose):
                mission = coach.mission(coach.choices(now)[0], now)
                while (ask := mission.ask) and coach.done_today(now) < (tries or plan.daily_dose):
                    good = rng.random() < (
                        0.9 if ask.choices else chance(ask, day) if callable(chance) else chance
                    )
                    score = round(
                        rng.uniform(*(70, 99) if good else (40, 69) if rng.random() < close else (5, 39)), 1
                    )
                    verdict, heard = Verdict.of_score(score), ask.prompt.sound if good else "w"
                    sound = SoundScore(
                        ask.context, True, score, verdict, heard, 0.36, 0.5, 1300, 3600 - 14 * score
                    )
                    result = Result(
                        ask.prompt.text,
                        verdict,
                        score,
                        heard,
                        None,
                        (sound,),
                        (260, 3400),
                        "simulated",
                        score,
                    )
                    if ask.choices:
                        result = Result(ask.prompt.text, Verdict.GOOD if good else Verdict.NOT_YET)
                    now += timedelta(seconds=7)
                    records.log.add(child, ask, result, None if ask.choices else samples, now=now)
                    mission.answer(result.verdict, heard)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--child", required=True)
    for name, kind in (("age", int), ("days", int), ("chance", float)):
        parser.add_argument(f"--{name}", type=kind, required=True)
    options = parser.parse_args()
    with Records.open() as opened:
        simulate(
            opened,
            opened.children.find_or_add(options.child, options.age),
            days=options.days,
            chance=options.chance,
        )
