"""Real recordings through the live path, in modelled rooms. docs/listening.md has the figures.

python -m tests.benchmarks.listening [--tuning] [--share 0.3] [--misses] [PART ...]
"""

import argparse
import random
import time
from collections import Counter
from itertools import cycle, islice

import numpy as np
from scipy.signal import butter, sosfilt

from roarbit.practice import Level, built_in, line_file, model_file
from roarbit.turns.hearing import LiveScorer
from roarbit_assets import ROOT
from roarbit_scoring import Scorer, Verdict
from roarbit_scoring.acoustics.decoding import read_recording
from roarbit_scoring.acoustics.samples import RATE_HZ
from roarbit_scoring.naming import can_tell_apart
from tests.support import real_speech as real
from tests.support.rooms import ROOMS, Room, Scene, ask_for, levels_db, span_s

EAR_S, ANSWER_S = 1.0, 1.4
MISSES = (Verdict.CLOSE, Verdict.NOT_YET)
REPLAY = Room("a file, as with --input", RATE_HZ, 300, 0.01, 100)


def seconds(samples):
    return len(samples) / RATE_HZ


def verdict_of(heard):
    return heard.answer.result.verdict if heard else Verdict.NO_SPEECH


def show(label, flags):
    flags = list(flags)
    print(f"  {label}: {sum(flags)} of {len(flags)} ({100 * np.mean(flags or [0]):.1f}%)", flush=True)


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

    def miss(self, happened, seed, scene, text, heard, *more):
        if happened and self.misses:
            result = heard and heard.answer.result
            got = result and (result.verdict.value, result.score, result.heard, str(result.reason)[:24])
            span = heard and f"{seconds(heard.utterance.samples):.2f} s to {heard.at_s:.2f}"
            print("     ", seed, scene.room.name, repr(text), got, span, *more)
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

    def _against_the_file(self, label, pool, count, *, paused=False, room=None):
        same, steady, cut, lost, waits, by_room = [], [], [], [], [], {}
        for seed, usual_room, said, chance in self.cases(pool, count):
            pause = (chance.choice(said.joints_s), chance.uniform(0.3, 1.0)) if paused else ()
            samples = said.samples(*pause)
            scene = Scene(room or usual_room, ANSWER_S + seconds(samples) + 2.2, seed)
            scene.add(samples, ANSWER_S)
            if room is REPLAY:
                scene.sound[np.abs(scene.sound) < 1e-6] = 0
            until_s = ANSWER_S + seconds(samples)
            file, trimmed = (
                self.score(scene.between(ANSWER_S - before_s, until_s + after_s), said)
                for before_s, after_s in (((0, 0),) * 2 if room is REPLAY else ((0.5, 0.5), (0.31, 0.2)))
            )
            heard, ends_s = self.hear(scene, said), ANSWER_S + span_s(samples)[1]
            live = verdict_of(heard)
            differs = live != file.verdict and (live.judged or file.verdict.judged)
            about = (
                file.verdict.value,
                file.score,
                f"ends {ends_s:.2f}",
                pause and round(pause[0] - said.start_s + ANSWER_S, 2),
            )
            same.append(not self.miss(differs, seed, scene, said.text, heard, *about))
            steady.append(
                trimmed.verdict == file.verdict or not (trimmed.verdict.judged or file.verdict.judged)
            )
            cut.append(differs and heard is not None and heard.at_s < ends_s - 0.05)
            lost.append(cut[-1] and live in MISSES and file.verdict not in MISSES)
            if heard:
                waits.append((1e3 * (heard.at_s - ends_s), file.verdict.judged))
                by_room.setdefault(scene.room.name, []).append(waits[-1][0])
        print(label)
        show("live verdict is the file's", same)
        show("(the file's is that of the file trimmed otherwise)", steady)
        show("differs, and was cut short", cut)
        show("an error only because it was cut short", lost)
        if not paused and room is None:
            every, judged = [wait for wait, _ in waits], [wait for wait, judged in waits if judged]
            medians = ", ".join(f"{name} {np.median(each):.0f}" for name, each in by_room.items())
            print(f"  end to verdict: median {np.median(every):.0f} ms ({medians})")
            show("within 350 ms", (wait <= 350 for wait in every))
            show(
                "within 350 ms, of those that the scorer takes for the prompt",
                (wait <= 350 for wait in judged),
            )

    def part_words(self):
        self._against_the_file("Children's words", self.words, 300)
        self._against_the_file("Adults' words", real.adults_words(self.split), 150)

    def part_pauses(self):
        self._against_the_file("Children's words with a pause of 0.3 to 1 s", self.words, 120, paused=True)

    def part_sentences(self):
        sentences = real.childrens_sentences(self.split)
        self._against_the_file("Children's sentences", sentences, 130)
        self._against_the_file("The same with a pause of 0.3 to 1 s", sentences, 130, paused=True)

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
                read_recording(chance.choice(sorted((ROOT / "effects").iterdir())))[:12000], at_s, **how
            )
        if chance.random() < 0.7:
            at_s = scene.play(read_recording(line_file("still_there")), at_s + 0.02, **how)
        return scene.play(model, at_s + 0.02, **how)

    def part_early(self):
        print(
            "An answer that starts as the model dies away (from 0.15 s before the clip's end to 0.05 s after)"
        )
        judged, wrong, praised = [], [], []
        for seed, room, said, chance in self.cases(self.surely((Verdict.GOOD, *MISSES), self.words), 150):
            late_s = chance.choice([0.03, 0.03, 0.12, 0.25, chance.uniform(0, 1.5)])
            how = {"late_s": late_s, "db": chance.uniform(-15, 6), "direct_db": chance.uniform(3, 15)}
            scene, samples = Scene(room, 9, seed), said.samples()
            ear_s = self._lead_up(scene, chance, self._model(chance)[1], how)
            at_s = ear_s + late_s + chance.uniform(-0.15, 0.05) - span_s(samples)[0]
            alone = Scene(room, 9, seed)
            for each in (scene, alone):
                each.random = np.random.default_rng(seed)
                each.add(samples, at_s)
            file = self.score(alone.between(at_s - 0.3, at_s + seconds(samples) + 0.3), said).verdict
            if file.judged:
                heard = self.hear(scene, said, ear_s)
                about = (
                    file.value,
                    {name: round(value, 2) for name, value in how.items()},
                    f"ear {ear_s:.2f} at {at_s:.2f}+{seconds(samples):.2f}",
                )
                judged.append(
                    not self.miss(not verdict_of(heard).judged, seed, scene, said.text, heard, *about)
                )
                wrong.append(
                    self.miss(
                        file is Verdict.GOOD and verdict_of(heard) in MISSES,
                        seed,
                        scene,
                        said.text,
                        heard,
                        *about,
                    )
                )
                praised.append(
                    self.miss(
                        file in MISSES and verdict_of(heard) is Verdict.GOOD,
                        seed,
                        scene,
                        said.text,
                        heard,
                        *about,
                    )
                )
        show("heard and judged", judged)
        show("good without the model, a miss with it", wrong)
        show("a miss without the model, good with it", praised)

    def part_echo(self):
        print("The game's own sound, up to 1.5 s late, and nobody speaks; half with the space bar")
        judged, answered, errors_ms = [], [], []
        for seed, room, _, chance in self.cases([None], 200):
            how = {
                "late_s": chance.uniform(0, 1.5),
                "db": chance.uniform(-15, 12),
                "direct_db": chance.uniform(-5, 15),
            }
            scene, (prompt, model) = Scene(room, 8, seed), self._model(chance)
            ear_s = self._lead_up(scene, chance, model, how)
            scene.sound = scene.between(0, ear_s + how["late_s"] + 1.7)
            if seed % 2:
                scene.hold(ear_s - 0.3, ear_s + chance.uniform(0.3, 1.6))
            every = list(scene.listen(LiveScorer(self.scorer), [ask_for(prompt.text)], ear_s))
            judged.append(any(verdict_of(heard).judged for heard in every))
            late_s = scene.endpointer.echoes.late_s
            answered.append(
                self.miss(bool(every), seed, scene, prompt.text, every and every[0], how, late_s, ear_s)
            )
            errors_ms.append(np.inf if late_s is None else 1e3 * abs(late_s - how["late_s"] - 0.01))
        show("judged", judged)
        show("answered at all", answered)
        show("delay learned to within 25 ms", (error <= 25 for error in errors_ms))

    def part_talk(self):
        print("Family talk while the child is silent")
        judged = {"word": [], "three": [], "held": []}
        for seed, room, said, chance in self.cases(real.talk(self.split), 600):
            kind = ("word", "word", "word", "word", "three", "held")[seed // 3 % 6]
            unsaid = [each for each in self.prompts if each.text not in said.text]
            asks = [ask_for("rrr", held=True)] if kind == "held" else [ask_for(chance.choice(unsaid).text)]
            while kind == "three" and len(asks) < 3:
                more = [*asks, ask_for(chance.choice(unsaid).text)]
                asks = more if can_tell_apart(ask.prompt for ask in more) else asks
            samples = said.samples()
            scene = Scene(room, ANSWER_S + seconds(samples) + 1.5, seed)
            scene.add(samples, ANSWER_S, db=chance.uniform(-12, 3), direct_db=chance.uniform(-3, 10))
            every = scene.listen(LiveScorer(self.scorer, 7), asks, EAR_S)
            heard = next((each for each in every if verdict_of(each).judged), None)
            judged[kind].append(
                self.miss(bool(heard), seed, scene, heard and heard.answer.ask.prompt.text, heard, said.text)
            )
        show("judged", [each for flags in judged.values() for each in flags])
        for kind, label in (("word", "one word"), ("three", "three words"), ("held", "a held sound")):
            show(f"with {label} on offer", judged[kind])

    def _spoiled(self, label, pool, count, spoil, at_s=ANSWER_S):
        """`pool` holds good tries. `spoil` puts one, and whatever spoils it, in the scene."""
        verdicts = []
        for seed, room, said, chance in self.cases(pool, count):
            scene = Scene(room, at_s + 7, seed)
            spoil(scene, said.samples(), chance)
            heard = self.hear(scene, said, at_s - 0.4)
            verdicts.append(verdict_of(heard))
            self.miss(verdicts[-1] in (*MISSES, Verdict.NO_SPEECH), seed, scene, said.text, heard)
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

        def television(scene, samples, chance):
            scene.add(
                np.concatenate([each.samples() for each in chance.sample(presenters, 4)])[:200_000],
                0,
                db=-15,
                direct_db=0,
            )
            scene.add(samples, 4.0)

        def shout(scene, samples, chance):
            """Brighter, and squashed by the microphone as it nears full scale."""
            scene.add(
                samples + 2 * sosfilt(butter(1, 1000, "highpass", fs=RATE_HZ, output="sos"), samples),
                ANSWER_S,
            )
            scene.sound = 1.1 * np.tanh(scene.sound * chance.uniform(0.9, 3) / np.abs(scene.sound).max())

        def noise(scene, samples, chance):
            scene.add(samples, ANSWER_S)
            scene.add(
                self._noise(chance, 0.5),
                ANSWER_S + chance.uniform(-0.2, seconds(samples) - 0.2),
                db=chance.uniform(-8, 4),
            )

        def parent(scene, samples, chance):
            remark = chance.choice(parents).samples()[-round(chance.uniform(0.8, 2.2) * RATE_HZ) :]
            scene.add(remark, 4 - chance.uniform(0.4, 1.0) - span_s(remark)[1], db=chance.uniform(-6, 4))
            scene.add(samples, 4.0)

        self._spoiled("nothing", good, 60, lambda scene, samples, _: scene.add(samples, ANSWER_S))
        self._spoiled("a television 15 dB down", good, 60, television, 4.0)
        self._spoiled("a shout near clipping", good, 60, shout)
        self._spoiled("a bark, sneeze or cry", good, 60, noise)
        self._spoiled("a parent who speaks just before", good, 60, parent, 4.0)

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
                self.miss(
                    verdicts[-1] in MISSES if "heard" in texts or not texts else verdicts[-1] not in MISSES,
                    seed,
                    scene,
                    label,
                    heard,
                )
            self._tally(label, verdicts)

    def part_naming(self):
        for label, pool in (("children", self.words), ("adults", real.adults_words(self.split))):
            print(f"Choosing one of three by naming: {label}")
            rows = []
            for seed, room, said, chance in self.cases(pool, 200):
                asks = [ask_for(said.text)]
                alike = [each for each in self.prompts if each.contexts[0] == asks[0].context]
                for other in chance.sample(alike, len(alike)) + chance.sample(
                    self.prompts, len(self.prompts)
                ):
                    if len(asks) < 3 and can_tell_apart([other, *(ask.prompt for ask in asks)]):
                        asks.insert(chance.randrange(len(asks) + 1), ask_for(other.text))
                samples = said.samples()
                scene = Scene(room, ANSWER_S + seconds(samples) + 1.7, seed)
                scene.add(samples, ANSWER_S)
                alone = self.score(
                    scene.between(ANSWER_S - 0.3, ANSWER_S + seconds(samples) + 0.2), said
                ).verdict
                heard = scene.first(LiveScorer(self.scorer, said.age), asks, EAR_S)
                right = heard.answer.ask.prompt.text == said.text if verdict_of(heard).judged else None
                self.miss(
                    right is False or (right is None and alone.judged),
                    seed,
                    scene,
                    said.text,
                    heard,
                    right,
                    [ask.prompt.text for ask in asks],
                )
                rows.append((alone, right))
            show("right, of the choices made", (right for _, right in rows if right is not None))
            show(
                "the same when the r is wrong",
                (right for alone, right in rows if right is not None and alone in MISSES),
            )
            show("asked again", (right is None for _, right in rows))
            show(
                "asked again, though judged if offered alone",
                (right is None for alone, right in rows if alone.judged),
            )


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
