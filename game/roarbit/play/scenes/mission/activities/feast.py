"""Munch eats whichever word was heard."""

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, between, box
from roarbit.play.draw.words import draw_word
from roarbit.play.scenes.mission.activities.activity import STEPS, Activity
from roarbit.play.scenes.mission.board import CARD
from roarbit.play.scenes.mission.crew import Crew
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Ask, Prompt, Reply, Twin
from roarbit.turns.player import Player

_FLIGHT_S = 0.55
_FIRST_WIDTH, _GROWTH = 230, 14


class Feast(Activity):
    def __init__(self, show: Show, player: Player, crew: Crew) -> None:
        super().__init__(show, player, crew)
        self._munch = Alien(self.clock, "munch", (1070, 650), _FIRST_WIDTH, show.narrator.manner)
        self._morsel: tuple[Prompt | Twin | None, float] | None = None

    def prepare(self, ask: Ask | None) -> None:
        super().prepare(ask)
        self._morsel = None
        self._munch.feel(Mood.HUNGRY if ask else Mood.HAPPY, hops=0 if ask else 5)

    def react(self, ask: Ask, reply: Reply) -> Story[None]:
        yield from together(super().react(ask, reply), self._feed(ask, reply))

    def _feed(self, ask: Ask, reply: Reply) -> Story[None]:
        if reply.effort is None or reply.verdict is None:  # a probe gets no feedback
            return
        self._morsel = ask.prompt if reply.praise else reply.twin, self.clock.now_s
        yield from wait(self.clock, _FLIGHT_S)
        self._morsel = None
        self._munch.feel(Mood.HAPPY if reply.praise else Mood.PUZZLED, hops=reply.praise)
        self.show.particles.puffs(self._munch.mouth_at, ink=self.paint())
        self.narrator.effect("munch")

    def draw(self, canvas: Canvas) -> None:
        # Whole steps only: each new size means drawing all of Munch's parts again.
        self._munch.width = _FIRST_WIDTH + _GROWTH * sum(self.grown(step) > 0.5 for step in range(STEPS))
        self._munch.draw(canvas)
        canvas.art("props/bowl", (890, 630), 150)

    def draw_in_front(self, canvas: Canvas) -> None:
        if self._morsel:
            word, since_s = self._morsel
            flown = self.clock.since(since_s, _FLIGHT_S)
            at = between(CARD.midright, self._munch.mouth_at, flown, arc=130)
            if word and self.player.picture(word):
                draw_word(canvas, self.player, word, box(at, 150), written=False, zoom=1 - 0.5 * flown)
            else:
                canvas.art("bits/puff", at, 70, ink=self.paint(), zoom=1 - 0.5 * flown)
