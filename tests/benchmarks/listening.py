"""Real recordings through the live path, in modelled rooms. docs/listening.md has the figures.

python -m tests.benchmarks.listening [--tuning] [--share 0.3] [--misses] [PART ...]
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
from scipy.signal import butter, sosfilt

from roarbit.audio.frames import FRAME_S
from roarbit.audio.listener import METER_EVERY, METER_WINDOW_S
from roarbit.practice import Level, built_in, line_file, model_file
from roarbit.turns.live_scorer import LiveScorer
from roarbit_assets import ROOT
from roarbit_scoring import Scorer, Verdict
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.naming import can_tell_apart
from tests.support import real_speech as real
from tests.support.rooms import HEADSET, ROOMS, Room, Scene, ask_for, levels_db, span_s

EAR_S, ANSWER_S = 1.0, 1.4
MISSES = (Verdict.CLOSE, Verdict.NOT_YET)
PROMPT_MS = 320
"""Of the 350 ms allowed, the rest goes on saving the try and drawing the next frame."""
REPLAY = Room("a file, as with --input", RATE_HZ, 300, 0.01, 100)


def seconds(samples):
    return len(samples) / RATE_HZ


def verdict_of(heard):
    return heard.answer.result.verdict if heard else Verdict.NO_SPEECH


def agree(one, other):
    """Verdicts that both ask again are the same to a child."""
    return one == other or not (one.judged or other.judged)


class Tally:
    def __init__(self, title):
        self._title, self._flags = title, {}

    def add(self, label, flag):
        self._flags.setdefault(label, []).append(bool(flag))

    def show(self):
        print(self._title)
        for label, flags in self._flags.items():
            print(f"  {label}: {sum(flags)} of {len(flags)} ({100 * np.mean(flags):.1f}%)", flush=True)


class Benchmark:
    def __init__(self, split, share, misses):
        self.split, self.share, self.misses = split, share, misses
        self.scorer = Scorer.load()
        self.scorer.warm_up()
        self.words = real.childrens_words(split)
        self.prompts = [each for each in built_in("r") if each.level in (Level.WORD, Level.LONGER_WORD)]

    def cases(self, pool, count):
        """(seed, room, one of the pool, random source). One that comes round again is in another room."""
        pool = random.Random(0).sample(pool, len(pool))
        for seed, each in enumerate(islice(cycle(pool), max(round(count * self.share), 3))):
            yield seed, ROOMS[(seed % len(pool) + seed // len(pool)) % len(ROOMS)], each, random.Random(seed)

    def miss(self, happened, scene, heard, *more):
        if happened and self.misses:
            result = heard and heard.answer.result
            got = result and (result.word, result.verdict.value, result.score, str(result.reason)[:24])
            span = heard and f"{seconds(heard.utterance.samples):.2f} s, at {heard.at_s:.2f}"
            print("     ", scene.seed, scene.room.name, got, span, *more)
        return happened

    def hear(self, scene, said, from_s=EAR_S):
        return scene.first(LiveScorer(self.scorer, said.age), [ask_for(said.text)], from_s)

    def score(self, samples, said):
        return self.scorer.score(
            samples, said.text, age=said.age, pronunciation=ask_for(said.text).prompt.pronunciation
        )

    def surely(self, verdicts, pool):
        """Those that the scorer is in no doubt about, so that any change is the doing of the room."""
        results = (
            (said, self.score(said.samples(), said)) for said in random.Random(0).sample(pool, len(pool))
        )
        sure = (
            said for said, result in results if result.verdict in verdicts and abs(result.score - 70) >= 8
        )
        return list(islice(sure, 120))

    def _against_the_file(self, label, pool, count, *, paused=False, room=None, timed=False):
        tally, waits_ms = Tally(label), {}
        for seed, usual_room, said, chance in self.cases(pool, count):
            pause = (chance.choice(said.joints_s), chance.uniform(0.3, 1.0)) if paused else ()
            samples = said.samples(*pause)
            scene = Scene(room or usual_room, ANSWER_S + seconds(samples) + 2.6, seed)
            scene.add(samples, ANSWER_S)
            until_s, ends_s = ANSWER_S + seconds(samples), ANSWER_S + span_s(samples)[1]
            if room is REPLAY:
                scene.sound[: round(ANSWER_S * RATE_HZ)] = scene.sound[round(until_s * RATE_HZ) :] = 0
            margin_s = 0 if room is REPLAY else 0.5
            file = self.score(scene.between(ANSWER_S - margin_s, until_s + margin_s), said)
            heard = self.hear(scene, said)
            same = agree(verdict_of(heard), file.verdict)
            self.miss(not same, scene, heard, file.verdict.value, file.score, f"ends {ends_s:.2f}", pause)
            tally.add("the live verdict is the file's", same)
            if room is not REPLAY:
                trimmed = self.score(scene.between(ANSWER_S - 0.31, until_s + 0.2), said)
                tally.add("(the file's, trimmed otherwise, is)", agree(trimmed.verdict, file.verdict))
            tally.add("asked again, where the file is judged", not same and not verdict_of(heard).judged)
            tally.add(
                "good live, but a miss in the file",
                verdict_of(heard) is Verdict.GOOD and file.verdict in MISSES,
            )
            tally.add(
                "a miss live, but good in the file",
                verdict_of(heard) in MISSES and file.verdict is Verdict.GOOD,
            )
            is_cut = verdict_of(heard) in MISSES and heard.at_s < ends_s - 0.05
            tally.add("cut short and so an error", is_cut and file.verdict not in MISSES)
            if timed and (heard or file.verdict is not Verdict.NO_SPEECH):
                wait_ms = 1e3 * (heard.at_s + heard.work_s - ends_s) if heard else np.inf
                waits_ms.setdefault(scene.room.name, []).append(wait_ms)
                tally.add(f"verdict within {PROMPT_MS} ms", wait_ms <= PROMPT_MS)
        tally.show()
        if timed:
            medians = ", ".join(f"{name} {np.median(each):.0f}" for name, each in waits_ms.items())
            print(f"  end to verdict: median {np.median(np.hstack([*waits_ms.values()])):.0f} ms ({medians})")

    def part_words(self):
        self._against_the_file("Children's words", self.words, 300, timed=True)
        self._against_the_file("Adults' words", real.adults_words(self.split), 150, timed=True)

    def part_pauses(self):
        self._against_the_file("Children's words with a pause of 0.3 to 1 s", self.words, 120, paused=True)

    def part_sentences(self):
        sentences = real.childrens_sentences(self.split)
        self._against_the_file("Children's sentences", sentences, 130, timed=True)
        self._against_the_file("The same with a pause of 0.3 to 1 s", sentences, 130, paused=True)

    def part_unfinished(self):
        tally = Tally("Children's sentences that break off before the last word with an r")
        for seed, room, said, _ in self.cases(real.childrens_sentences(self.split), 100):
            words = said.text.split()
            if last := max(at for at, word in enumerate(words) if real.has_r(word)):
                samples = replace(said, end_s=said.joints_s[last - 1]).samples()
                scene = Scene(room, ANSWER_S + seconds(samples) + 2.6, seed)
                scene.add(samples, ANSWER_S)
                heard = self.hear(scene, said)
                tally.add("logged as an error", self.miss(verdict_of(heard) in MISSES, scene, heard, last))
        tally.show()

    def part_files(self):
        pool = self.words + real.childrens_sentences(self.split)
        self._against_the_file("Words and sentences played from files", pool, 120, room=REPLAY)

    def _model(self, chance):
        prompt = chance.choice(self.prompts)
        return prompt, read_recording(model_file(prompt, chance.randrange(2)))

    def _lead_up(self, scene, chance, model, how):
        """The model, mostly after a line and sometimes an effect. When it ends, by the game's clock."""
        at_s = 0.5
        if chance.random() < 0.3:
            at_s = scene.play(
                read_recording(chance.choice(sorted((ROOT / "effects").glob("*.flac"))))[:12000], at_s, **how
            )
        if chance.random() < 0.7:
            at_s = scene.play(read_recording(line_file("still_there")), at_s + 0.02, **how)
        return scene.play(model, at_s + 0.02, **how)

    def part_early(self):
        tally = Tally("An answer that starts from 0.15 s before the model's end to 0.05 s after it")
        for seed, room, said, chance in self.cases(self.surely((Verdict.GOOD, *MISSES), self.words), 200):
            late_s = chance.choice([0.03, 0.03, 0.12, 0.25, chance.uniform(0, 1.5)])
            db = -90 if room is HEADSET and seed % 2 else chance.uniform(-15, 6)
            how = {"late_s": late_s, "db": db, "direct_db": chance.uniform(3, 15)}
            scene, alone, samples = Scene(room, 9, seed), Scene(room, 9, seed), said.samples()
            ear_s = self._lead_up(scene, chance, self._model(chance)[1], how)
            at_s = ear_s + late_s + chance.uniform(-0.15, 0.05) - span_s(samples)[0]
            for each in (scene, alone):
                each.random = np.random.default_rng(seed)
                each.add(samples, at_s)
            if (later := verdict_of(self.hear(alone, said, at_s - 0.4))).judged:
                now = verdict_of(heard := self.hear(scene, said, ear_s))
                is_changed = not now.judged or (now is Verdict.GOOD) != (later is Verdict.GOOD)
                self.miss(is_changed, scene, heard, later.value, how, f"ear {ear_s:.2f}, at {at_s:.2f}")
                tally.add("heard", heard)
                tally.add("heard and judged", now.judged)
                tally.add("good by itself, but a miss so", later is Verdict.GOOD and now in MISSES)
                tally.add("a miss by itself, but good so", later in MISSES and now is Verdict.GOOD)
        tally.show()

    def part_echo(self):
        tally = Tally("The game's own sound, up to 1.5 s late, and nobody speaks; half with the space bar")
        for seed, room, _, chance in self.cases([None], 300):
            late_s = chance.uniform(0, 1.5)
            how = {"late_s": late_s, "db": chance.uniform(-15, 12), "direct_db": chance.uniform(-5, 15)}
            scene, (prompt, model) = Scene(room, 8, seed), self._model(chance)
            ear_s = self._lead_up(scene, chance, model, how)
            scene.sound = scene.between(0, ear_s + late_s + 1.7)
            if seed % 2:
                scene.hold(ear_s - 0.3, ear_s + chance.uniform(0.3, 1.6))
            every = list(scene.listen(LiveScorer(self.scorer), [ask_for(prompt.text)], ear_s))
            learned_s = scene.endpointer.echoes.late_s
            tally.add("judged", any(verdict_of(heard).judged for heard in every))
            tally.add("asked again", self.miss(every, scene, every and every[0], how, learned_s, ear_s))
            tally.add("delay learned within 25 ms", abs((learned_s or 0) - late_s - 0.01) <= 0.025)
        tally.show()

    def _offered_with(self, asks, others, chance):
        for other in others:
            if len(asks) < 3 and can_tell_apart([other, *(ask.prompt for ask in asks)]):
                asks.insert(chance.randrange(len(asks) + 1), ask_for(other.text))
        return asks

    def part_talk(self):
        tally = Tally("Sentences of family talk that are judged, while the child is silent")
        phrases = [each for each in built_in("r") if each.level is Level.PHRASE]
        for seed, room, said, chance in self.cases(real.talk(self.split), 800):
            kind = chance.choice(["a word"] * 4 + ["three words"] * 2 + ["a phrase", "a held sound"])
            unsaid = [
                each
                for each in (phrases if kind == "a phrase" else self.prompts)
                if each.text not in said.text
            ]
            chance.shuffle(unsaid)
            asks = [ask_for("rrr", held=True) if kind == "a held sound" else ask_for(unsaid[0].text)]
            asks = self._offered_with(asks, unsaid, chance) if kind == "three words" else asks
            samples = said.samples()
            scene = Scene(room, ANSWER_S + seconds(samples) + 2.3, seed)
            scene.add(samples, ANSWER_S, db=chance.uniform(-12, 3), direct_db=chance.uniform(-3, 10))
            every = scene.listen(LiveScorer(self.scorer, 7), asks, EAR_S)
            heard = next((each for each in every if verdict_of(each).judged), None)
            tally.add("in all", self.miss(heard, scene, heard, said.text))
            tally.add(f"with {kind} on offer", heard)
        tally.show()

    def _spoiled(self, label, pool, spoil, at_s=ANSWER_S):
        """Of tries that are good in the same room until `spoil` has been at the scene."""
        verdicts = []
        for seed, room, said, chance in self.cases(pool, 60):
            scene, samples = Scene(room, at_s + 7, seed), said.samples()
            scene.add(samples, at_s)
            alone = self.score(scene.between(at_s - 0.3, at_s + seconds(samples) + 0.1), said)
            if alone.verdict is Verdict.GOOD:
                spoil(scene, seconds(samples), chance)
                verdicts.append(verdict_of(heard := self.hear(scene, said, at_s - 0.4)))
                self.miss(verdicts[-1] in (*MISSES, Verdict.NO_SPEECH), scene, heard)
        self._tally(label, verdicts)

    def _tally(self, label, verdicts):
        counts = Counter(verdicts)
        good, errors, silent = (
            counts[Verdict.GOOD],
            sum(counts[each] for each in MISSES),
            counts[Verdict.NO_SPEECH],
        )
        again = len(verdicts) - good - errors - silent
        print(f"  {label}: {good} good, {again} asked again, {silent} unheard, {errors} errors", flush=True)

    def _noise(self, chance, longest_s):
        noise = real.read(
            chance.choice(real.noises(self.split, "dog", "sneeze", "rooster", "baby", "chainsaw"))
        )
        loudest = max(int(levels_db(noise).argmax()) * 160 - 1200, 0)
        return real.faded(noise[loudest:][: round(chance.uniform(0.15, longest_s) * RATE_HZ)])

    def part_spoiled(self):
        print("Good words, and something that might spoil them")
        good = self.surely((Verdict.GOOD,), self.words)
        presenters = [real.whole(each) for each in real.recordings(self.split, "librispeech")]
        parents = [real.whole(each) for each in real.recordings(self.split, "tsp", children=False)]

        def television(scene, _, chance):
            programme = np.concatenate([each.samples() for each in chance.sample(presenters, 4)])
            scene.add(programme[: len(scene.sound)], 0, db=-15, direct_db=0)

        def shout(scene, _, chance):
            """Brighter, and squashed by the microphone as it nears full scale."""
            bright = scene.sound + 2 * sosfilt(
                butter(1, 1000, "highpass", fs=RATE_HZ, output="sos"), scene.sound
            )
            scene.sound = 1.1 * np.tanh(
                bright * chance.uniform(0.9, 3) / np.abs(bright).max(), dtype=np.float32
            )

        def noise(scene, length_s, chance):
            at_s = ANSWER_S + chance.uniform(-0.2, length_s - 0.2)
            scene.add(self._noise(chance, 0.5), at_s, db=chance.uniform(-8, 4))

        def parent(scene, _, chance):
            remark = chance.choice(parents).samples()[-round(chance.uniform(0.8, 2.2) * RATE_HZ) :]
            scene.add(remark, 4 - chance.uniform(0.4, 1.0) - span_s(remark)[1], db=chance.uniform(-6, 4))

        self._spoiled("a television 15 dB down", good, television, 4.0)
        self._spoiled("a shout near clipping", good, shout)
        self._spoiled("a bark, sneeze or cry", good, noise)
        self._spoiled("a parent who speaks just before", good, parent, 4.0)

    def part_held(self):
        print('Held sounds, made from the vowels of real children\'s "heard", "heed", "hood" and "hud"')
        vowels = {
            (each["speaker"], each["text"]): each
            for each in real.recordings(self.split, "hillenbrand", children=True)
        }
        speakers = sorted({speaker for speaker, _ in vowels})
        rrr, glide = ask_for("rrr", held=True), ask_for("eee-rrr", "IY1 R", held=True)
        for label, ask, texts, is_noisy in (
            ("rrr", rrr, ["heard"], False),
            ("rrr with a bark, sneeze or cry", rrr, ["heard"], True),
            ("a vowel for rrr", rrr, ["hood"], False),
            ("a noise alone", rrr, [], True),
            ("eee-rrr of up to 5 s", glide, ["heed", "heard"], False),
            ("eee-uh for it", glide, ["heed", "hud"], False),
        ):
            verdicts = []
            for seed, room, speaker, chance in self.cases(speakers, 40):
                scene = Scene(room, 8.5, seed)
                parts = [real.held(vowels[speaker, text], chance.uniform(0.6, 2.5)) for text in texts]
                if parts:
                    scene.add(np.concatenate([part / part.std() for part in parts]), ANSWER_S)
                if is_noisy:
                    scene.add(
                        self._noise(chance, 0.6), ANSWER_S + chance.uniform(0, 0.5), db=chance.uniform(-4, 8)
                    )
                heard = scene.first(LiveScorer(self.scorer, 11), [ask], EAR_S)
                verdicts.append(verdict_of(heard))
                should_miss = texts and "heard" not in texts
                self.miss((verdicts[-1] in MISSES) != bool(should_miss), scene, heard)
            self._tally(label, verdicts)
        self._meter(vowels, speakers)

    def _meter(self, vowels, speakers):
        """From a change of sound until the meter, read as the listener reads it, has come half way."""
        lags_ms = []
        for seed, room, speaker, _ in self.cases(speakers, 24):
            parts = [real.held(vowels[speaker, text], 0.7) for text in ("hood", "heard")[:: seed % 2 * 2 - 1]]
            scene = Scene(room, 1.4, seed)
            scene.add(np.concatenate([part / part.std() for part in parts]), 0)
            meter = LiveScorer(self.scorer, 11).meter([ask_for("rrr", held=True)])
            times_s = np.arange(0.5, 1.2, METER_EVERY * FRAME_S)
            read = np.array([meter(scene.between(at_s - METER_WINDOW_S, at_s)) for at_s in times_s], float)
            way = (read - np.nanmedian(read[:10])) / (np.nanmedian(read[-10:]) - np.nanmedian(read[:10]))
            lags_ms.append(1e3 * (times_s[10:][np.argmax(way[10:] >= 0.5)] - 0.7))
        print(
            f"  the meter lags by a median of {np.median(lags_ms):.0f} ms, and at most {max(lags_ms):.0f} ms"
        )

    def part_naming(self):
        for label, pool in (("children", self.words), ("adults", real.adults_words(self.split))):
            tally = Tally(
                f"Choosing by naming, of three words with the r in one context if possible: {label}"
            )
            for seed, room, said, chance in self.cases(pool, 200):
                ask, samples = ask_for(said.text), said.samples()
                others = sorted(
                    self.prompts, key=lambda each: (each.contexts[0] != ask.context, chance.random())
                )
                asks = self._offered_with([ask], others, chance)
                scene = Scene(room, ANSWER_S + seconds(samples) + 1.7, seed)
                scene.add(samples, ANSWER_S)
                alone = self.score(scene.between(ANSWER_S - 0.3, ANSWER_S + seconds(samples) + 0.2), said)
                heard = scene.first(LiveScorer(self.scorer, said.age), asks, EAR_S)
                if is_chosen := verdict_of(heard).judged:
                    is_right = heard.answer.ask is ask
                    self.miss(not is_right, scene, heard, said.text)
                    tally.add("right, of the choices made", is_right)
                    if alone.verdict in MISSES:
                        tally.add("the same when the r is wrong", is_right)
                tally.add("asked again", not is_chosen)
            tally.show()


def main():
    parts = [name.removeprefix("part_") for name in vars(Benchmark) if name.startswith("part_")]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(parts)}")
    parser.add_argument(
        "--tuning", action="store_true", help="the speakers to tune on, not those to report on"
    )
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of cases")
    parser.add_argument("--misses", action="store_true", help="list each case that went wrong")
    options = parser.parse_args()
    if not real.FOLDER.exists():
        parser.error(f"the recordings are not in {real.FOLDER}")
    benchmark = Benchmark("train" if options.tuning else "dev", options.share, options.misses)
    for part in options.parts or parts:
        getattr(benchmark, f"part_{part}")()
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
