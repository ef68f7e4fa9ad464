"""The child chooses where to fly."""

from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from pygame import FRect

from roarbit.play.controls import Button, back_button, round_button
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import Flight
from roarbit.play.draw.particles import twinkle
from roarbit.play.planets import Planet, open_planets, planets
from roarbit.play.player import Player
from roarbit.play.scene import Scene
from roarbit.play.scenes.dictionary import Dictionary
from roarbit.play.scenes.treasures import Treasures
from roarbit.play.scenes.who import draw_badge
from roarbit.play.story import Story, wait
from roarbit.practice import REST_NOTE, Focus
from roarbit.records import Child, Records

if TYPE_CHECKING:
    from roarbit.play.journey import Journey

_PLANET = 205
_FLIGHT_S = 0.6
_GOAL = FRect(400, 38, 440, 44)


class StarMap(Scene):
    def __init__(self, journey: "Journey", child: Child, saucer_at: tuple[float, float]) -> None:
        super().__init__(journey.game)
        self.player: Player | None = None
        self._journey = journey
        self._child = child
        self._open: dict[str, Focus] = {}
        self._done_today = 0
        self._resting = False
        self._saucer = Flight(self.clock, saucer_at)

    def _load(self, records: Records) -> Player:
        player = Player.load(records, self._child)
        self._open = open_planets(player.coach, datetime.now())
        self._done_today = player.done_today
        self._resting = player.coach.resting
        return player

    def play(self) -> Story[None]:
        self.player = player = yield from self.game.desk.do(self._load)
        is_new = not player.treasures and not self._done_today
        yield from self.game.narrator.say(*["welcome", "your_turn"] * is_new, "choose_planet")

    def _fly(self, player: Player, planet: Planet) -> None:
        def flight() -> Story[None]:
            self.game.narrator.hush()
            self.game.narrator.effect("whoosh")
            self._saucer.to((planet.at[0] + 50, planet.at[1] - 80), _FLIGHT_S, arc=70)
            yield from wait(self.clock, _FLIGHT_S)
            self._journey.visit(player, planet, self._open[planet.name], self._saucer.target)

        self.story = flight()

    def buttons(self) -> list[Button]:
        game, player = self.game, self.player
        back = back_button(self._journey.who_is_playing)
        if not player:
            return [back]
        by_name, here = {planet.name: planet for planet in planets()}, partial(game.go, self)
        return [
            *(
                Button(name, box(by_name[name].at, _PLANET * 0.85), partial(self._fly, player, by_name[name]))
                for name in self._open
            ),
            round_button("book", (1010, 60), lambda: game.go(Dictionary(game, player, here)), fill="info"),
            round_button("gem", (1114, 60), lambda: game.go(Treasures(game, player, here)), fill="gold"),
            round_button("gear", (1218, 60), partial(self._journey.corner, player.child)),
            back,
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 660)
        for start, end in pairwise(planets()):
            canvas.dots(start.at, end.at, "faint")
        for number, planet in enumerate(planets()):
            self._draw_planet(canvas, planet, 6 * self.clock.wave(4, number / 3))
        x, y = self._saucer.at
        canvas.art("bits/saucer", (x, y + 5 * self.clock.wave(1.8)), 120)
        if not self.player:
            return
        draw_badge(canvas, self.player.child, (166, 60), 76)
        canvas.text(self.player.child.name, (214, 40), 30, "paper", left=True, fit=(165, 44))
        self._draw_goal(canvas, min(1, self._done_today / self.player.goal))
        if self._resting and not self.game.narrator.caption:
            canvas.text(f"Grown-ups: {REST_NOTE}", (640, 684), 20, "paper", bold=False, plate="night")

    def _draw_planet(self, canvas: Canvas, planet: Planet, bob: float) -> None:
        x, y = planet.at[0], planet.at[1] + bob
        awake = planet.name in self._open
        recommended = planet.name == next(iter(self._open), None)
        if recommended:
            canvas.art("bits/glow", (x, y), 330, ink="gold", alpha=0.7 + 0.3 * self.clock.wave(1.6))
        canvas.art(planet.art, (x, y), _PLANET, alpha=1 if awake else 0.3)
        canvas.text(planet.name, (x, planet.at[1] + 104), 26, "paper" if awake else "faint", outline=True)
        if recommended:
            canvas.art("bits/pointer", (x + 72, y + 58 + 7 * self.clock.wave(0.9)), 62, angle=28)
        elif self.player and not awake:
            canvas.icon("moon", (x, y), 56, "mist")

    def _draw_goal(self, canvas: Canvas, share: float) -> None:
        canvas.panel(_GOAL, "glass", line="calm", edge=4)
        inside = _GOAL.inflate(-14, -14)
        with canvas.clipped(FRect(inside.topleft, (inside.width * share, inside.height))):
            canvas.panel(inside, "go", edge=0)
        canvas.icon("rocket", (inside.left + 14 + (inside.width - 50) * share, _GOAL.centery), 50, "paper")
        canvas.art("bits/star", (_GOAL.right + 6, _GOAL.centery - 2), 70, alpha=1 if share == 1 else 0.75)
