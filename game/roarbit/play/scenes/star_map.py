"""The child chooses where to fly."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import pairwise

from pygame import FRect

from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import Flight
from roarbit.play.draw.particles import twinkle
from roarbit.play.planets import Planet, planets
from roarbit.play.scenes.dictionary import Dictionary
from roarbit.play.scenes.treasures import Treasures
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of, wait
from roarbit.turns.player import Player
from roarbit.turns.worker import Job

_PLANET = 205
_FLIGHT_S = 0.6
_GOAL = FRect(400, 38, 440, 44)


@dataclass(frozen=True)
class StarMapExits:
    visit: Callable[[Player, Planet], None]
    corner: Callable[[], None]
    back: Callable[[], None]
    go: Callable[[Scene], None]


class StarMap(Scene):
    def __init__(
        self,
        show: Show,
        submit: Callable[[Job[Player]], Future[Player]],
        load: Job[Player],
        exits: StarMapExits,
    ) -> None:
        super().__init__(show)
        self.player: Player | None = None
        self._load = partial(submit, load)
        self._exits = exits
        self._open: dict[str, Planet] = {}
        self._share = 0.0
        self._saucer = Flight(self.clock, (70, 420))

    def play(self) -> Story[None]:
        self.player = player = yield from result_of(self._load())
        coach, today = player.coach, date.today()
        focus = coach.suggest(today, player.session)
        ranked = sorted(planets(), key=lambda planet: planet.focus != focus)
        self._open = {planet.name: planet for planet in ranked if coach.is_open(planet.focus)}
        self._share = coach.share_of_day(today)
        yield from self.narrator.say(*["welcome", "your_turn"] * (not coach.progress.turn), "choose_planet")

    def _fly(self, player: Player, planet: Planet) -> None:
        def flight() -> Story[None]:
            self.narrator.hush()
            self.narrator.effect("whoosh")
            self._saucer.to((planet.at[0] + 50, planet.at[1] - 80), _FLIGHT_S, arc=70)
            yield from wait(self.clock, _FLIGHT_S)
            self._exits.visit(player, planet)

        self.story = flight()

    def buttons(self) -> list[Button]:
        show, go, player = self.show, self._exits.go, self.player
        back = back_button(self._exits.back)
        if not player:
            return [back]
        here = partial(go, self)
        return [
            *(
                Button(name, box(planet.at, _PLANET * 0.85), partial(self._fly, player, planet))
                for name, planet in self._open.items()
            ),
            round_button("book", (1010, 60), lambda: go(Dictionary(show, player, here)), fill="info"),
            round_button("gem", (1114, 60), lambda: go(Treasures(show, player, here)), fill="gold"),
            round_button("gear", (1218, 60), self._exits.corner),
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
        draw_badge(canvas, self.player.badge, (166, 60), 76)
        canvas.text(self.player.child.name, (214, 40), 30, "paper", left=True, fit=(165, 44))
        self._draw_goal(canvas, self._share)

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
