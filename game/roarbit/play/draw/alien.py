"""An alien, put together from the parts in `art/crew/` and posed by its mood."""

import math
from dataclasses import dataclass
from enum import Enum

from roarbit.play.draw import art
from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.motion import Clock, Flight, Tween
from roarbit.world.manner import Manner
from roarbit_scoring.phonetics.sounds import teaching_of

_DRAWING_WIDTH, _FLOOR = 300, 350
_HOP_S = 0.42
_BLINK_S = 0.13


@dataclass(frozen=True)
class _Pose:
    mouth: str
    arms: tuple[float, float] = (24, 24)
    """How far each arm is raised from hanging, in degrees."""
    eyes: str = "open"
    look: Point = (0.5, -0.1)
    brows: tuple[float, float] | None = None
    droop: float = 0
    """How far the antennae fall outwards."""


class Mood(Enum):
    CALM = _Pose("smile")
    WAVING = _Pose("talk", arms=(24, 140), look=(0, 0))
    LISTENING = _Pose("oh", arms=(150, 30), look=(0, 0.1), brows=(6, -6), droop=-12)
    HAPPY = _Pose("grin", arms=(135, 135), eyes="happy", look=(0, -0.4))
    PUZZLED = _Pose("hmm", arms=(75, 165), look=(-0.6, -0.8), brows=(20, 10), droop=32)
    CARRYING = _Pose("talk", arms=(168, 168), look=(0, -1), droop=60)
    HUNGRY = _Pose("grin", arms=(70, 70), look=(-1, -0.4))
    ASLEEP = _Pose("oh", arms=(10, 10), eyes="shut", look=(0, 0.6), droop=55)


class Alien:
    def __init__(
        self, clock: Clock, name: str, home: Point, width: float, manner: Manner = Manner.YOUNG
    ) -> None:
        self.name = name
        self.home = home
        self.width = width
        self.feet = Flight(clock, home)
        self.mood = Mood.CALM
        self.voice_level = 0.0
        self._clock = clock
        self._older = manner is Manner.OLDER
        self._looks = art.data("crew")["aliens"][name]
        self._phase = list(art.data("crew")["aliens"]).index(name) * 0.37
        self._joints = [Tween(clock, value) for value in self._joint_targets()]
        self._hopped_s, self._hops = -math.inf, 0

    @property
    def pitch(self) -> float:
        return self._looks["pitch"]

    @property
    def mouth_at(self) -> Point:
        return self._place(*self._looks["mouth"][:2])

    @property
    def overhead(self) -> Point:
        return self._place(150, 20)

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        self.mood = mood
        for joint, target in zip(self._joints, self._joint_targets(), strict=True):
            joint.to(target, 0.22)
        if hops:
            self._hopped_s, self._hops = self._clock.now_s, hops

    def draw(self, canvas: Canvas) -> None:
        looks, wave = self._looks, self._clock.wave
        left_arm, right_arm, look_x, look_y, droop = (joint.value for joint in self._joints)
        flap = 14 * wave(0.45) if self.mood in (Mood.HAPPY, Mood.WAVING) else 3 * wave(2.6, self._phase)
        canvas.art("bits/shadow", self.feet.ground, self.width * 0.8)
        for shape, x, y, lean in looks["antennae"]:
            angle = lean + math.copysign(droop, lean) + 6 * wave(2.1, self._phase + x / 200)
            self._part(canvas, f"antenna-{shape}", x, y, 180, angle)
        for x in (112, 188) if looks.get("feet", True) else ():
            self._part(canvas, "foot", x, 334 - self._breath(), 80)
        shoulder_x, shoulder_y = looks["shoulder"]
        self._part(
            canvas, "arm", shoulder_x, shoulder_y, 170, -left_arm - flap * (self.mood is not Mood.WAVING)
        )
        self._part(canvas, "arm", _DRAWING_WIDTH - shoulder_x, shoulder_y, 170, right_arm + flap)
        self._part(canvas, self.name, 150, 180, _DRAWING_WIDTH)
        self._draw_face(canvas, look_x + 0.25 * wave(6.5, self._phase), look_y)

    def _draw_face(self, canvas: Canvas, look_x: float, look_y: float) -> None:
        pose: _Pose = self.mood.value
        blinking = (self._clock.now_s + 5 * self._phase) % (3.3 + self._phase) < _BLINK_S
        eyes = "shut" if blinking and pose.eyes == "open" else pose.eyes
        turn_x, turn_y = 5 * look_x, 4 * look_y
        for x, y, size in self._looks["eyes"]:
            if eyes == "open":
                self._part(canvas, "eye", x + turn_x, y + turn_y, size)
                self._part(
                    canvas, "pupil", x + turn_x + look_x * size / 8, y + turn_y + look_y * size / 8, size
                )
                if self._older:
                    self._part(canvas, "eyelid", x + turn_x, y + turn_y, size)
            else:
                self._part(canvas, f"eye-{eyes}", x + turn_x, y + turn_y, size)
            if pose.brows:
                self._part(
                    canvas, "brow", x + turn_x, y + turn_y - size * 0.62, size * 0.9, pose.brows[x > 150]
                )
        x, y, size = self._looks["mouth"]
        mouth = pose.mouth if self.voice_level < 0.12 else "talk" if self.voice_level < 0.7 else "grin"
        self._part(canvas, f"mouth-{mouth}", x + turn_x, y + turn_y, size)

    def _part(self, canvas: Canvas, name: str, x: float, y: float, width: float, angle: float = 0) -> None:
        size = width * self.width / _DRAWING_WIDTH
        canvas.art(
            f"crew/{name}",
            self._place(x, y),
            size,
            angle=angle,
            skin=self._looks["skin"],
            iris=self._looks["iris"],
            young="none" if self._older else "inline",
            older="inline" if self._older else "none",
        )

    def _place(self, x: float, y: float) -> Point:
        """Converts a point of the alien's drawing to the stage, with its hop and its breathing."""
        hops = (self._clock.now_s - self._hopped_s) / _HOP_S
        lift = (
            46 * abs(math.sin(math.pi * hops)) if hops < self._hops and not self._clock.reduced_motion else 0
        )
        scale = self.width / _DRAWING_WIDTH
        feet_x, feet_y = self.feet.at
        return feet_x + (x - 150) * scale, feet_y + (y - _FLOOR - lift + self._breath()) * scale

    def _breath(self) -> float:
        return 3.5 * self._clock.wave(2.6, self._phase)

    def _joint_targets(self) -> tuple[float, ...]:
        pose: _Pose = self.mood.value
        return (*pose.arms, *pose.look, pose.droop)


def crew_for(
    clock: Clock, sound: str, homes: tuple[Point, Point], width: float, manner: Manner = Manner.YOUNG
) -> tuple[Alien, Alien]:
    """The alien whose name has the sound, and its twin."""
    first, second = (
        Alien(clock, name, home, width, manner)
        for name, home in zip(teaching_of(sound).crew, homes, strict=True)
    )
    return first, second
