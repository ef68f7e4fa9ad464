"""Measures nearness along steps from an error to r, and the meter on held sounds."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from roarbit_scoring import Scorer
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from roarbit_scoring.phonetics.sounds import Sound, find_places, sound_named, sound_names
from training.altering import praat
from training.corpus import Role
from training.sets import conditions
from training.sets.clips import Speakers, SpokenWord, clip_of
from training.sets.tokens import Token, cut

_STEPS = np.linspace(0, 1, 12)
_WORDS = 20
_R_SHARES = (0.46, 0.64)  # F2 and F3 of a clear r, over the speaker's vowel F3
_CONTINUA = (
    ("a real r, back to w", "R", r"^R\b", "R", (0.3, 0.95)),
    ("a real er, back to a vowel", "ER", "ER1", "ER1", (0.48, 1.0)),
    ("a real w", "W", r"^W\b", "R", _R_SHARES),
    ("a real vowel", "AH", r"^([^AEIOU]+ )AH1", r"\1ER1", _R_SHARES),
)
_UPDATE = RATE_HZ // 50


def _curve(
    scorer: Scorer, token: Token, sound: Sound, twin: str, symbol: str, shares: tuple[float, float]
) -> list:
    """Nearness as F2 and F3 of the phone move to these shares of the speaker's vowel F3."""
    who, found = token.recording, []
    to_hz = (shares[0] * who.neutral_f3_hz, shares[1] * who.neutral_f3_hz)
    ceiling_hz = praat.formant_ceiling_hz(0, None, who.sex)
    for degree in _STEPS:
        samples = praat.towards(
            token.samples, *token.span_of(symbol), degree=degree, to_hz=to_hz, ceiling_hz=ceiling_hz
        )
        found.append(
            scorer.score(
                np.pad(samples, RATE_HZ // 4), token.text, sound=sound.name, pronunciation=twin
            ).nearness
        )
    return found if shares == _R_SHARES else found[::-1]


def _along_steps(scorer: Scorer, speakers: Speakers, sound: Sound) -> None:
    tokens = [each for each in speakers.natives if each.recording.neutral_f3_hz > 0]
    for title, symbol, pattern, replacement, shares in _CONTINUA:
        pairs = [
            (each, twin)
            for each in tokens
            if (twin := each.respelled(pattern, replacement))
            and each.says(symbol)
            and len(find_places(twin, sound.name)) == 1
        ]
        curves = np.array(
            [
                _curve(scorer, token, sound, twin, symbol, shares)
                for token, twin in speakers.some(pairs, _WORDS)
            ],
            float,
        )
        curves = curves[np.isfinite(curves).all(axis=1)]
        ranks = [spearmanr(_STEPS, curve).statistic for curve in curves]
        largest = np.abs(np.diff(curves)).max(axis=1) / np.ptp(curves, axis=1)
        print(f"from {title}, {len(curves)} words: mean {curves.mean(axis=0).round().tolist()}")
        print(f"  Spearman {np.median(ranks):.3f} (0.95 or more in {np.mean(np.array(ranks) >= 0.95):.0%})")
        print(
            f"  largest step {np.median(largest):.0%} (a quarter or less in {np.mean(largest <= 0.25):.0%})"
        )


def _held(token: Token) -> SpokenWord:
    start_s, end_s = token.phones[1].start_s + 0.04, token.phones[1].end_s - 0.07
    samples = cut(token.recording, start_s, end_s)
    for _ in range(2):  # Praat lengthens a sound three times at most
        samples = praat.draw_out(
            samples, 0.01, len(samples) / RATE_HZ - 0.01, np.sqrt(0.9 / (end_s - start_s))
        )
    return clip_of(token, "", samples=samples)


def _on_held_sounds(scorer: Scorer, speakers: Speakers, sound: Sound) -> None:
    def readings(samples: Floats, age: int, start_s: float = 0.2) -> list[float]:
        ends = range(round(start_s * RATE_HZ), len(samples) - 3 * _UPDATE, _UPDATE)
        return [scorer.meter(samples[:end], sound=sound.name, age=age) or 0 for end in ends]

    found = defaultdict(list)
    held: dict[str, dict[str, SpokenWord]] = defaultdict(dict)
    for token in speakers.of_corpora("hillenbrand"):
        if (
            token.text in ("heard", "hud", "who'd", "heed", "head")
            and token.phones[1].end_s - token.phones[1].start_s > 0.22
        ):
            clip = held[token.recording.speaker][token.text] = _held(token)
            higher = replace(clip, samples=praat.as_child(clip.samples, tract=1, pitch_hz=400, slower=1))
            ways = {
                "as said": clip,
                "30 dB quieter": replace(clip, samples=clip.samples / np.float32(32)),
                "at 400 Hz": higher,
            }
            (ways["child"],), (ways["child at 400 Hz"],) = (
                conditions.as_children(speakers, [clip], hz) for hz in (None, 400)
            )
            for way, each in ways.items():
                values = readings(each.samples, each.age)
                found[token.text, way].append((np.median(values), np.std(values)))
    for (word, way), pairs in found.items():
        level, spread = np.median(pairs, axis=0)
        print(f"{word}, {way} ({len(pairs)}): {level:.0f}, standard deviation {spread:.1f}")
    delays = []
    for own in (each for each in held.values() if {"hud", "heard"} <= set(each)):
        first = own["hud"].samples[: RATE_HZ * 6 // 10]
        change = np.array(
            readings(np.concatenate([first, own["heard"].samples[_UPDATE:]]), own["hud"].age, 0.6)
        )
        delays.append(20 * np.argmax(change >= (change[0] + np.median(change)) / 2))
    print(f"uh to r: halfway in {np.median(delays):.0f} ms (at worst {max(delays)} of {len(delays)})")


def measure(work: Path, role: Role = "report") -> None:
    scorer, speakers = Scorer.load(), Speakers(work, role)
    for sound in map(sound_named, sound_names()):
        if sound.formants:
            _along_steps(scorer, speakers, sound)
            _on_held_sounds(scorer, speakers, sound)
