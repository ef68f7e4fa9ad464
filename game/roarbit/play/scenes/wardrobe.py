"""The child dresses the captain and the ship."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.captain import draw_captain, draw_face, draw_ship
from roarbit.play.draw.motion import springy
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice.content.pictures import emoji_file
from roarbit.turns.player import Player
from roarbit.world.data import data
from roarbit.world.state import World

_BOARD = FRect(500, 150, 756, 516)
_TABS = [box((_BOARD.left + 54 + 108 * at, 84), 98) for at in range(7)]
_CHOICES = [box((608 + 180 * (at % 4), 244 + 164 * (at // 4)), 160, 146) for at in range(12)]
_OF_THE_SHIP = ("ship", "paint")


class Wardrobe(WorldScene):
    def __init__(self, show: Show, player: Player, world: World, back: Callable[[], None]) -> None:
        super().__init__(show, player, world)
        self._back = back
        self._is_new = not world.has_captain
        world.wear("seen", "yes")
        self._choices = world.wardrobe
        self._part = "skin" if self._is_new else next(iter(self._choices))
        self._changed_s = self.clock.now_s

    def play(self) -> Story[None]:
        yield from self.narrator.say("new_captain" if self._is_new else "wardrobe")

    def _open(self, part: str) -> None:
        self.narrator.effect("tap")
        self._part = part

    def _wear(self, choice: str) -> None:
        self.world.wear(self._part, choice)
        self.outfit, self._changed_s = self.world.outfit, self.clock.now_s
        self.narrator.effect("step")
        self.show.particles.puffs((250, 380))

    def buttons(self) -> list[Button]:
        tabs = zip(self._choices, _TABS, strict=True)
        choices = zip(self._choices[self._part], _CHOICES, strict=False)
        return [
            *(Button(part, rect, partial(self._open, part), radius=26) for part, rect in tabs),
            *(Button(f"wear {each}", rect, partial(self._wear, each), radius=26) for each, rect in choices),
            round_button("check", (440, 110), self._back, fill="go", size=104),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        zoom = 0.85 + 0.15 * self.clock.since(self._changed_s, 0.35, springy)
        canvas.art("props/pad", (250, 620), 380)
        if self._part in _OF_THE_SHIP:
            draw_ship(canvas, self.outfit, (250, 400 + 8 * self.clock.wave(2.4)), 440, zoom)
        else:
            draw_captain(canvas, self.outfit, (250, 390), 300, zoom)
        canvas.panel(_BOARD, "glass", radius=36, line="calm")
        for part, rect in zip(self._choices, _TABS, strict=True):
            is_open = part == self._part
            tab = rect.move(0, 14 * is_open)
            canvas.panel(tab, "gold" if is_open else "mist", radius=26, edge=4)
            self._draw_choice(canvas, part, self.outfit[part] or self._choices[part][1], tab.center, 76)
        choices = self._choices[self._part]
        for choice, rect in zip(choices, _CHOICES, strict=False):
            canvas.panel(rect, "paper", radius=26, lip=7, edge=4)
            self._draw_choice(canvas, self._part, choice, (rect.centerx, rect.centery - 3), 118)
            if choice == self.outfit[self._part]:
                canvas.panel(box(rect.move(-14, 14).topright, 46), "go", edge=4)
                canvas.icon("check", rect.move(-14, 14).topright, 32)
        for rect in _CHOICES[len(choices) : len(data("wardrobe")[self._part])]:
            canvas.panel(rect, "night", radius=26, edge=0, alpha=0.5)
            canvas.icon("book", rect.center, 60, "faint")

    def _draw_choice(self, canvas: Canvas, part: str, choice: str, at: Point, side: float) -> None:
        outfit = self.outfit | {part: choice}
        match part:
            case "suit":
                canvas.icon("shirt", at, side * 1.12)
                canvas.icon("shirt", at, side * 0.98, choice)
            case "skin":
                canvas.art("captain/face", at, side, skin=choice)
            case "hair":
                draw_face(canvas, outfit, at, side)
            case "dye":
                canvas.art(f"captain/hair-{outfit['hair']}", (at[0], at[1] + side * 0.16), side, paint=choice)
            case "hat" if choice:
                canvas.picture(emoji_file(choice), at, side)
            case "hat":
                canvas.icon("minus", at, side / 2, "faint")
            case "ship":
                canvas.art(f"ships/{choice}", at, side * 1.15, paint=outfit["paint"])
            case "paint":
                canvas.art("ships/paint", at, side, paint=choice)
