"""A made-up child who answers with sound: a real speaker's phones, joined, drawn out and made small.

The child's error has a hidden cause. Each cue that fits it, as the child hears it spoken, eases it a little.
That shows whether the tutor's loop closes. It says nothing of how a real child learns.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from roarbit.practice.content.speech import all_lines
from roarbit.turns.states import State
from roarbit_scoring.acoustics.samples import RATE_HZ
from tests.support import real_speech as real
from tests.support.rooms import Scene
from training.altering import praat

_EASED_BY_A_CUE = 0.2
_FADE = np.linspace(0, 1, 64, dtype=np.float32)
_R_F3_HZ, _VOWEL_F3_HZ = {"m": 1612, "f": 1884}, {"m": 2480, "f": 2850}
_WEAK_F3 = 1.38
_HELD_S, _GLIDE_S = 0.8, 0.3
_AS_VOWELS = {"W": "OW", "Y": "IY"}
_LASTING = ("IY", "AA", "AE", "L", "S", "SH")


@dataclass(frozen=True)
class Trouble:
    sound: str
    cause: str
    says: str
    """A phone in place of the sound, "" for none, or "weak" or "lateral"."""
    eased_by: tuple[str, ...]
    """The cues that an SLP would give for it. They are listed here, and not taken from the tutor."""


TROUBLES = (
    Trouble("r", "round_lips", "W", ("smile", "lips")),
    Trouble("r", "flat_tongue", "AH", ("sides", "jaw")),
    Trouble("r", "tip_touches", "L", ("no_touch",)),
    Trouble("r", "too_far_forward", "Y", ("root",)),
    Trouble("r", "weak", "weak", ("root",)),
    Trouble("s", "tongue_out", "TH", ("hide", "tip_down")),
    Trouble("s", "stopped", "T", ("flow", "slow")),
    Trouble("s", "too_far_back", "SH", ("smile", "forward")),
    Trouble("s", "slushy", "lateral", ("middle", "sides")),
    Trouble("z", "voice_off", "S", ("voice",)),
    Trouble("sh", "too_far_forward", "S", ("round", "pull_back")),
    Trouble("ch", "no_stop", "SH", ("pop",)),
    Trouble("ch", "no_hush", "T", ("round", "pull_back")),
    Trouble("th", "lip_bite", "F", ("lip_away", "peek")),
    Trouble("th", "tongue_in", "S", ("peek",)),
    Trouble("f", "lips_closed", "P", ("bite", "blow")),
    Trouble("f", "no_bite", "S", ("bite",)),
    Trouble("l", "round_lips", "W", ("smile", "tip_up")),
    Trouble("l", "tip_low", "Y", ("tip_up", "press")),
    Trouble("l", "through_nose", "N", ("sing",)),
    Trouble("k", "tip_lifted", "T", ("tip_down", "back_up", "open")),
    Trouble("k", "voice_on", "G", ("whisper",)),
    Trouble("k", "left_out", "", ("keep",)),
    Trouble("g", "tip_lifted", "D", ("tip_down", "back_up", "open")),
)


@cache
def speakers():
    """Native speakers whom the judge never heard, and who said enough to build any prompt from."""
    by_speaker = defaultdict(list)
    for recording in (*real.recordings("dev", "tsp", children=False), *real.recordings("dev", "gcompris")):
        by_speaker[recording["speaker"]].append(recording)
    return [each for each in by_speaker.values() if len(each) >= 40]


class Voice:
    def __init__(self, recordings, age, rng):
        self._sex, self._age, self._rng = recordings[0]["sex"], age, rng
        self._runs = defaultdict(list)
        for recording in recordings:
            for phones in (word["phones"] for word in recording["words"]):
                for start in range(len(phones)):
                    for end in range(start + 1, len(phones) + 1):
                        run = recording["file"], phones[start:end], (start == 0, end == len(phones))
                        beside = {each[0] for each in (*phones[:start][-1:], *phones[end:][:1])}
                        if not beside & {"R", "ER"}:  # or it would bring r-colour with it
                            self._runs[tuple(each[0] for each in phones[start:end])].append(run)

    def _run(self, symbols, edges):
        """One of the slowest sayings of these phones, from the same place in a word if there is any."""
        ranked = sorted(
            self._runs[symbols],
            key=lambda run: min(end - start for _, start, end in run[1]) + 0.04 * (run[2][0] == edges[0]),
        )
        file, phones, _ = self._rng.choice(ranked[-4:])
        return [real.read(file)[round(start * RATE_HZ) : round(end * RATE_HZ)] for _, start, end in phones]

    def _phones(self, symbols):
        pieces = []
        while (at := len(pieces)) < len(symbols):
            end = max(end for end in range(at + 1, len(symbols) + 1) if tuple(symbols[at:end]) in self._runs)
            run = self._run(tuple(symbols[at:end]), (at == 0, end == len(symbols)))
            run[0], run[-1] = run[0].copy(), run[-1].copy()
            run[0][: len(_FADE)] *= _FADE
            run[-1][-len(_FADE) :] *= _FADE[::-1]
            pieces += run
        return pieces

    @staticmethod
    def _drawn_out(piece, seconds):
        own_s, room = len(piece) / RATE_HZ, np.pad(piece, (800, round(seconds * RATE_HZ)))
        factor = 1 + max(seconds - own_s, 0) / (0.4 * own_s)
        drawn = praat.draw_out(room, 0.05 + 0.25 * own_s, 0.05 + 0.65 * own_s, factor)
        return drawn[800 : 800 + round(max(seconds, own_s) * RATE_HZ)]

    def say(self, ask, says=None):
        """The prompt, with `says` in place of its sound."""
        symbols = [each.rstrip("012") for each in ask.prompt.pronunciation.split()]
        if ask.held and symbols[-1] == "R":  # a held r is the vowel of "her"
            symbols[-1] = "ER"
        if says is not None and says not in ("weak", "lateral"):
            for at in reversed(ask.taught):
                is_onset = symbols[at] != "ER" and "".join(symbols[at + 1 : at + 2])[:1] in tuple("AEIOU")
                symbols[at : at + 1] = [says if is_onset else _AS_VOWELS.get(says, says)][: bool(says)]
        pieces = self._phones([each for each in symbols if each != "/"] or ["AH"])
        if ask.held and symbols and symbols[-1] not in ("T", "D", "P"):
            pieces[-1] = self._drawn_out(pieces[-1], _HELD_S)
        if ask.held and len(symbols) > 1 and symbols[0] in _LASTING:
            pieces[0] = self._drawn_out(pieces[0], _GLIDE_S)
        samples = np.pad(np.concatenate(pieces), 800)
        edges_s = 0.05 + np.cumsum([0, *map(len, pieces)]) / RATE_HZ
        for at in ask.taught if says in ("weak", "lateral") else ():
            samples = self._distorted(samples, edges_s[at], edges_s[at + 1], says)
        tract = min((3750 - 100 * (self._age - 4)) / _VOWEL_F3_HZ[self._sex], 1.45)
        return praat.as_child(samples, tract=tract, pitch_hz=self._rng.uniform(240, 290), slower=1.25)

    def _distorted(self, samples, start_s, end_s, how):
        if how == "lateral":
            rng = np.random.default_rng(self._rng.getrandbits(32))
            return praat.lateral(samples, start_s, end_s, vowel_f3_hz=_VOWEL_F3_HZ[self._sex], rng=rng)
        ceiling_hz = praat.formant_ceiling_hz(0, None, self._sex)
        return praat.raise_f3(
            samples, start_s, end_s, floor_hz=_WEAK_F3 * _R_F3_HZ[self._sex], ceiling_hz=ceiling_hz
        )


@cache
def _cues_by_text():
    found = ((re.fullmatch(r"cue\.(?:\w+\.)?(\w+)\.\d", line), text) for line, text in all_lines().items())
    return {text: match[1] for match, text in found if match}


class SoundingChild:
    def __init__(self, stage, trouble, voice, room, rng):
        self.cues_heard = []
        self.tries = []
        """For each that was answered: whether it was right, and the turn."""
        self._stage, self._trouble, self._voice, self._room, self._rng = stage, trouble, voice, room, rng
        self._captions_heard = len(stage.captions)

    def _listen(self):
        """A cue that opens a block answers no miss, and is not counted."""
        heard, self._captions_heard = self._stage.captions[self._captions_heard :], len(self._stage.captions)
        if self.tries and self.tries[-1][1].reply.cue:
            cues = [_cues_by_text()[text] for text in heard if text in _cues_by_text()]
            self.cues_heard += [(cue, self.tries[-1][0]) for cue in cues[:1]]

    def answer(self, ask):
        """Through the room and the listener. Where an adult judges, they hear it as it was."""
        stage, rng, turns = self._stage, self._rng, self._stage.scene.turns
        self._listen()
        eased = sum(cue in self._trouble.eased_by for cue, _ in self.cues_heard)
        is_right = rng.random() < eased * _EASED_BY_A_CUE
        samples = self._voice.say(ask, None if is_right else self._trouble.says)
        room = Scene(self._room, len(samples) / RATE_HZ + 2.4, rng.getrandbits(32))
        room.add(samples, 0.9)
        heard = room.first(stage.scene.seat.scorer.result(), turns.turn.asks, 0.3)
        if not heard:
            stage.until(lambda: turns.state is not State.LISTENING, seconds=20)
            return
        stage.wait(heard.at_s - 0.3)
        stage.shell.listener.utterance = heard.utterance
        stage.step()
        if turns.state is State.JUDGING:
            stage.tap("good" if is_right else "not_yet")
        stage.until(lambda: turns.state is not State.SAVING)
        if turns.turn.reply:
            self.tries.append((is_right, turns.turn))
