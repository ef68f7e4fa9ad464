"""A chapter of the game's story, in pictures and speech."""

from collections.abc import Callable

import pygame

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.captain import draw_captain, draw_ship
from roarbit.play.draw.motion import springy
from roarbit.play.draw.verdicts import draw_ear
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice.content.pictures import emoji_file
from roarbit.turns.player import Player
from roarbit.world.state import World
from roarbit.world.story import Actor, Chapter

_ENTRANCES_S = 1.4
"""A panel's actors come on one after another, within this time."""
_EFFECT_S, _LEAST_PANEL_S, _BEAT_S = 0.4, 2.5, 0.8
_STILL_S, _GOING_S = 1.3, 1.8
_WORN = ("hat", "ship")


class ChapterScene(WorldScene):
    def __init__(
        self, show: Show, player: Player, world: World, chapter: Chapter, then: Callable[[], None]
    ) -> None:
        super().__init__(show, player, world)
        self.chapter = chapter
        self._then = then
        self._gifts = [gift.split("/") for gift in chapter.gifts if gift.startswith(_WORN)]
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        """The page after the last panel shows what is new to wear."""
        self._page, self._since_s = page, self.clock.now_s
        self._actors: list[tuple[Actor, Alien | None]] = []
        if page >= len(self.chapter.panels):
            self.backdrop = "space"
            return
        panel = self.chapter.panels[page]
        kind, _, land = panel.backdrop.partition("/")
        self.backdrop = self.land(land) if land else kind
        for actor in panel.actors:
            alien = self.alien(actor.who, (actor.x, actor.y), actor.width) if actor.mood else None
            self._actors.append((actor, alien))

    def play(self) -> Story[None]:
        panels = len(self.chapter.panels)
        for page in range(self._page, panels + bool(self._gifts)):
            self._turn_to(page)
            self.narrator.effect(self.chapter.panels[page].effect if page < panels else "word")
            for actor, alien in self._actors:
                if alien:
                    alien.feel(Mood[actor.mood.upper()], hops=4 * (actor.mood == "happy"))
            yield from wait(self.clock, _EFFECT_S)
            line = self.chapter.line(page) if page < panels else "new_gift"
            yield from together(self.narrator.say(line), wait(self.clock, _LEAST_PANEL_S))
            yield from wait(self.clock, _BEAT_S)
        self._then()

    def _next(self) -> None:
        self.narrator.hush()
        self._page += 1
        self.story = self.play()

    def buttons(self) -> list[Button]:
        return [round_button("next", (1206, 70), self._next, fill="go", size=104, key=pygame.K_ESCAPE)]

    def draw(self, canvas: Canvas) -> None:
        for at, (actor, alien) in enumerate(self._actors):
            delay_s = at * min(0.3, _ENTRANCES_S / len(self._actors))
            if alien:
                alien.draw(canvas)
            elif zoom := self.clock.since(self._since_s + delay_s, 0.4, springy):
                bob = 7 * self.clock.wave(3, at / 3) * (actor.y < 430)
                x, y, grown = actor.to or (actor.x, actor.y, 1)
                # With less motion, a panel stays the picture that it starts as.
                moving = not self.clock.reduced_motion
                gone = moving * self.clock.since(self._since_s + _STILL_S + delay_s, _GOING_S)
                place = between((actor.x, actor.y + bob), (x, y + bob), gone)
                self._draw_prop(canvas, actor, place, zoom * (1 + (grown - 1) * gone))
        if not self._actors:
            self._draw_gifts(canvas)
        elif self.older:
            canvas.text(
                f"Day {self.chapter.day}: {self.chapter.title}", (640, 44), 28, "paper", plate="night"
            )

    def _draw_prop(self, canvas: Canvas, actor: Actor, at: Point, zoom: float) -> None:
        match actor.who.split("/"):
            case ["captain"]:
                draw_captain(canvas, self.outfit, at, actor.width, zoom)
            case ["ship"]:
                draw_ship(canvas, self.outfit, at, actor.width, zoom)
            case ["ear"]:
                draw_ear(canvas, self.clock, box(at, actor.width), self.narrator.loudness)
            case ["babble"]:
                canvas.art("bits/bubble", at, actor.width, zoom=zoom)
                canvas.art("story/babble", (at[0], at[1] - actor.width * 0.04), actor.width / 2, zoom=zoom)
            case ["emoji", code]:
                canvas.art("bits/glow", at, actor.width * 1.3, ink="paper", alpha=0.5 * min(1, zoom))
                canvas.picture(emoji_file(code), at, actor.width, zoom=zoom)
            case _:
                canvas.art(actor.who, at, actor.width, zoom=zoom, paint=self.outfit["paint"])

    def _draw_gifts(self, canvas: Canvas) -> None:
        zoom = self.clock.since(self._since_s, 0.5, springy)
        canvas.art("bits/rays", (640, 350), 620, alpha=zoom)
        for at, (part, choice) in enumerate(self._gifts):
            place, outfit = (640 + 420 * (at - (len(self._gifts) - 1) / 2), 370), self.outfit | {part: choice}
            if part == "hat":
                draw_captain(canvas, outfit, place, 280, zoom)
            else:
                draw_ship(canvas, outfit, place, 440, zoom)
        canvas.panel(box((1000, 520), 120), "info", radius=200, zoom=zoom)
        canvas.icon("shirt", (1000, 520), 80, zoom=zoom)
