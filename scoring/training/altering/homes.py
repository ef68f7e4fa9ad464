"""Records a dry voice as a family's computer might: in a room, with noise, through any microphone."""

import numpy as np

from roarbit_scoring.acoustics.conditions import Conditions, clipping
from roarbit_scoring.acoustics.samples import RATE_HZ, Floats
from training.altering import resynthesis, rooms, suppressors

_SIMULATED_ROOMS = 1500
_DRY_DB, _QUIET_DB = 22.0, 42.0  # the labels are capped here, since no better recording would help


class Homes:
    def __init__(
        self, responses: list[Floats], noises: list[Floats], talk: list[Floats], *, in_rooms: float
    ) -> None:
        """`in_rooms` is the share of the recordings that have a room's echo."""
        rng = np.random.default_rng(0)
        self._responses, self._noises, self._talk, self._in_rooms = responses, noises, talk, in_rooms
        self._simulated = [rooms.simulated_room(rng) for _ in range(_SIMULATED_ROOMS)]

    def noise(self, count: int, rng: np.random.Generator) -> Floats:
        if rng.random() < 0.1:
            talkers = rng.integers(len(self._talk), size=7)
            return np.sum([rooms.excerpt(self._talk[each], count, rng) for each in talkers], axis=0)
        return self.recorded_noise(count, rng) if rng.random() < 0.65 else rooms.hiss(count, rng)

    def recorded_noise(self, count: int, rng: np.random.Generator) -> Floats:
        """One of our few recordings, at another speed and colour so that it cannot be learned by heart."""
        speed = np.exp(rng.uniform(-0.12, 0.4))  # a slower one would have no treble
        while True:
            source = self._noises[rng.integers(len(self._noises))]
            noise = rooms.excerpt(source, int(count * speed * 1.01) + 8, rng)
            if noise.std() > 1e-5:  # some recordings are padded with silence
                return rooms.coloured(resynthesis.shorten_tract(noise, speed)[:count], rng)

    def _room(self, rng: np.random.Generator) -> Floats:
        if rng.random() < 0.55:
            return self._simulated[rng.integers(len(self._simulated))]
        response = self._responses[rng.integers(len(self._responses))].copy()
        response[96:] *= 10 ** (rng.uniform(-8, 3) / 20)  # nearer to the microphone, or further
        return resynthesis.shorten_tract(response, rng.uniform(0.8, 1.3))

    def record(self, samples: Floats, spoken: int, rng: np.random.Generator) -> tuple[Floats, Conditions]:
        """The samples as recorded in a random home, and its conditions. `spoken` of them are the voice."""
        clarity_db, above_noise_db = _DRY_DB, _QUIET_DB
        if in_a_room := rng.random() < self._in_rooms:
            response = self._room(rng)
            samples, clarity_db = rooms.in_room(samples, response), min(rooms.clarity_db(response), _DRY_DB)
        level, voice = float(np.linalg.norm(samples)) / np.sqrt(spoken), samples
        if rng.random() < (0.97 if in_a_room else 0.75):
            draw = rng.random()
            is_loud = draw < (0.62 if in_a_room else 0.25)
            down_db = rng.uniform(*((-3, 10) if draw < 0.03 else (11, 26) if is_loud else (26, 60)))
            samples = rooms.add_noise(samples, self.noise(len(samples), rng), level=level, down_db=down_db)
            above_noise_db = min(down_db, _QUIET_DB)
        if filtered := rng.random() < 0.08:
            by_network = rng.random() < 0.3  # RNNoise is slow, so it is used less
            samples = (
                suppressors.rnnoise(samples)
                if by_network
                else suppressors.spectral(samples, samples - voice, rng)
            )
        draw = rng.random()
        top_hz = rng.uniform(3400, 4000) if draw < 0.07 else rng.uniform(5200, 7800) if draw < 0.17 else 8000
        samples = rooms.microphone(samples, rng, top_hz=top_hz)
        clipped = 0.0
        if rng.random() < 0.05:
            limit = np.abs(samples).max() * np.exp(rng.uniform(-4, 0))
            clipped = np.count_nonzero(np.abs(samples) > limit) / spoken
            samples = samples.clip(-limit, limit)
        if rng.random() < 0.5:  # the converter's own noise, which no filter before it removes
            samples = rooms.add_noise(
                samples, rooms.hiss(len(samples), rng), level=samples.std(), down_db=rng.uniform(40, 65)
            )
        conditions = Conditions(
            clarity_db,
            above_noise_db,
            narrow=float(top_hz <= RATE_HZ / 4),
            filtered=float(filtered),
            clipped=clipping(clipped),
        )
        return samples, conditions
