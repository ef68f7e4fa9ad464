"""The base of every activity: a picture that grows with each try, and a crew that reacts to it."""

import math

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, Point
from roarbit.play.draw.motion import springy
from roarbit.play.draw.particles import PARTY_COLOURS
from roarbit.play.scenes.mission.crew import Crew
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Ask, Reply
from roarbit.turns.player import Player
from roarbit_scoring.results import Verdict

STEPS = 10
"""An activity has this many pieces, however long its mission is."""


class Activity:
    centre: Point = (1050, 450)
    finale_sound = "fanfare"

    def __init__(self, show: Show, player: Player, crew: Crew) -> None:
        self.show = show
        self.narrator = show.narrator
        self.clock = show.clock
        self.player = player
        self.crew = crew
        self.variety = player.coach.progress.turn
        self.finished_s = math.inf
        self._arrived_s: list[float] = []

    def paint(self, number: int = 0) -> str:
        """Colours that differ from one mission to the next."""
        return PARTY_COLOURS[(self.variety + number) % len(PARTY_COLOURS)]

    def grown(self, step: int) -> float:
        """0 for a piece that is still to come, springing to 1 as it arrives."""
        return self.clock.since(self._arrived_s[step], 0.45, springy) if step < len(self._arrived_s) else 0

    def advance(self, share: float) -> None:
        steps = math.ceil(round(share * STEPS, 6))
        self._arrived_s += [self.clock.now_s] * (steps - len(self._arrived_s))

    def prepare(self, ask: Ask | None) -> None:
        self.crew.settle()

    def react(self, ask: Ask, reply: Reply) -> Story[None]:
        crew = self.crew
        if reply.praise:
            crew.feel(Mood.HAPPY, hops=2)
            crew.think(ask.prompt, unsure=False)
            yield from crew.repeat(crew.learner, ask.prompt)
        elif reply.twin:
            crew.feel(Mood.PUZZLED)
            crew.think(reply.twin, unsure=True)
            yield from crew.repeat(crew.twin, reply.twin)
        elif reply.verdict is None or ask.choices:
            crew.feel(Mood.HAPPY if reply.verdict is Verdict.GOOD else Mood.WAVING, hops=1)
        else:
            crew.feel(Mood.PUZZLED)
            crew.think(ask.prompt if reply.verdict is Verdict.CLOSE else None, unsure=True)

    def finish(self) -> None:
        self.prepare(None)
        self.advance(1)
        self.finished_s = self.clock.now_s
        self.crew.feel(Mood.HAPPY, hops=5)
        self.show.particles.confetti(self.centre)
        self.narrator.effect(self.finale_sound)

    def dance(self, phase: float = 0) -> float:
        """A sway from -1 to 1 once the mission is over, and 0 until then."""
        return self.clock.wave(0.6, phase) if self.clock.now_s >= self.finished_s else 0

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draws what passes in front of the word and the crew."""
