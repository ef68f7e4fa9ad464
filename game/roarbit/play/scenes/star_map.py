"""The child chooses where to fly: to one of three suggestions, home, or to any other place in the tray."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.captain import draw_ship
from roarbit.play.draw.motion import Flight, springy
from roarbit.play.draw.particles import twinkle
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.turns.player import Player
from roarbit.world.places import Destination, open_places, suggestions
from roarbit.world.state import World

_HOME, _HOME_WIDTH = (180, 380), 270
_SHIP = (180, 176)
_SUGGESTED = (((530, 310), 370), ((840, 290), 290), ((1110, 330), 290))
_TRAY_Y, _TRAY_STEP, _SMALL = 600, 100, 116
_PLANET_SHARE = 0.72
"""The share of a planet's drawing that is not its glow."""
_WIND_UP_S, _FLIGHT_S = 0.15, 0.5
_GOAL = FRect(410, 38, 390, 44)


@dataclass(frozen=True)
class StarMapExits:
    visit: Callable[[Destination], None]
    home: Callable[[], None]
    wardrobe: Callable[[], None]
    storybook: Callable[[], None]
    friends: Callable[[], None]
    corner: Callable[[], None]
    back: Callable[[], None]


class StarMap(WorldScene):
    def __init__(self, show: Show, player: Player, world: World, exits: StarMapExits) -> None:
        super().__init__(show, player, world)
        self._exits = exits
        self.suggested = suggestions(world, player.coach, player.session)
        self._others = [place for place in open_places(world, player.coach) if place not in self.suggested]
        self._step = min(_TRAY_STEP + 30, 1220 / max(1, len(self._others)))
        self._planets = [
            *((place, *spot) for place, spot in zip(self.suggested, _SUGGESTED, strict=False)),
            *(
                (place, (640 + self._step * (at - (len(self._others) - 1) / 2), _TRAY_Y), _SMALL)
                for at, place in enumerate(self._others)
            ),
        ]
        self._best = {place: world.best(place.id) for place in self.suggested}
        self._share = player.coach.share_of_day(world.today)
        self._ship = Flight(self.clock, _SHIP)
        self._since_s = self.clock.now_s
        self._crew = [self.alien("learner", (104, 486), 92), self.alien("twin", (256, 490), 92)]
        for alien in self._crew:
            alien.feel(Mood.WAVING)

    def play(self) -> Story[None]:
        yield from self.narrator.say("day_done" if self._share >= 1 else "choose_planet")

    def _fly(self, at: Point, arrive: Callable[[], None]) -> None:
        def flight() -> Story[None]:
            self.narrator.hush()
            self.narrator.effect("whoosh")
            self._ship.to((self._ship.at[0] - 26, self._ship.at[1] + 12), _WIND_UP_S)
            yield from wait(self.clock, _WIND_UP_S)
            self.show.particles.puffs(self._ship.at)
            self._ship.to(at, _FLIGHT_S, arc=90)
            yield from wait(self.clock, _FLIGHT_S)
            arrive()

        self.story = flight()

    def buttons(self) -> list[Button]:
        exits = self._exits
        return [
            *(
                Button(
                    place.name,
                    box(at, width * _PLANET_SHARE),
                    partial(self._fly, at, partial(exits.visit, place)),
                )
                for place, at, width in self._planets
            ),
            Button("Home", box(_HOME, _HOME_WIDTH * _PLANET_SHARE), partial(self._fly, _HOME, exits.home)),
            Button("Ship", box(_SHIP, 160, 104), exits.wardrobe, radius=40),
            round_button("two", (906, 60), exits.friends, fill="go"),
            round_button("book", (1010, 60), exits.storybook, fill="gold"),
            round_button("shirt", (1114, 60), exits.wardrobe, fill="info"),
            round_button("gear", (1218, 60), exits.corner),
            back_button(exits.back),
        ]

    def draw(self, canvas: Canvas) -> None:
        clock = self.clock
        twinkle(canvas, clock, 520)
        tray = box((640, _TRAY_Y + 10), self._step * len(self._others) + 24, 126)
        canvas.panel(
            tray, "night" if self.older else "glass", radius=14 if self.older else 44, line="faint", edge=3
        )
        canvas.art("planets/home", _HOME, _HOME_WIDTH)
        for alien in self._crew:
            alien.draw(canvas)
        canvas.text("Base" if self.older else "Home", (_HOME[0], _HOME[1] + 122), 28, "paper", outline=True)
        for number, (place, at, width) in enumerate(self._planets):
            if zoom := clock.since(self._since_s + 0.03 * number, 0.35, springy):
                self._draw_planet(canvas, place, at, width, zoom)
        x, y = self._ship.at
        draw_ship(canvas, self.outfit, (x, y + 5 * clock.wave(1.8)), 170)
        draw_badge(canvas, self.player.badge, (166, 60), 76)
        canvas.text(self.player.child.name, (214, 40), 30, "paper", left=True, fit=(185, 44))
        self._draw_goal(canvas)

    def _draw_planet(self, canvas: Canvas, place: Destination, at: Point, width: float, zoom: float) -> None:
        x, y = at
        big = width > _SMALL
        bob = 6 * self.clock.wave(4, x / 900) * big
        pointed_at = place is self.suggested[0] and self._share < 1
        canvas.art(f"planets/{place.id}", (x, y + bob), width, zoom=zoom)
        if place.needs_adult:
            corner = (x + width * 0.27, y + width * 0.22)
            canvas.panel(box(corner, width * 0.28), "paper", radius=200, edge=3)
            canvas.icon("adult", corner, width * 0.22)
        if not big:
            canvas.text(place.name, (x, y + 56), 17, "paper", fit=(self._step - 4, 22))
            return
        canvas.text(place.name, (x, y + width * 0.4 + 26), 30, "paper", outline=True)
        if self.older and (best := self._best[place]):
            canvas.text(f"Record {best}", (x, y + width * 0.4 + 58), 22, "gold")
        if pointed_at:
            canvas.art("bits/pointer", (x + 128, y + 92 + 7 * self.clock.wave(0.9)), 66, angle=34)

    def _draw_goal(self, canvas: Canvas) -> None:
        share = self._share
        canvas.panel(_GOAL, "glass", line="calm", edge=4)
        inside = _GOAL.inflate(-14, -14)
        with canvas.clipped(FRect(inside.topleft, (inside.width * share, inside.height))):
            canvas.panel(inside, "go", edge=0)
        canvas.icon("rocket", (inside.left + 14 + (inside.width - 50) * share, _GOAL.centery), 50, "paper")
        end = (_GOAL.right + 6, _GOAL.centery - 2)
        canvas.panel(box(end, 64), "gold" if share == 1 else "mist", edge=4)
        canvas.icon("check" if share == 1 else "sticker", end, 44)
