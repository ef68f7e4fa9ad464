"""The words that the child has taught, and their stickers. A tap on a word has an alien say it."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.things import draw_thing
from roarbit.play.scenes.chatter import Chatter
from roarbit.play.scenes.home.shelves import Shelves
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Prompt
from roarbit.turns.player import Player
from roarbit.world.home import Home, Shelf, Thing
from roarbit.world.state import World

_COVER = FRect(140, 118, 1000, 548)
_PAGES = (FRect(160, 132, 478, 516), FRect(642, 132, 478, 516))
_PLACES = [
    box((page.centerx + 152 * (at % 3 - 1), 268 + 240 * (at // 3)), 146, 200)
    for page in _PAGES
    for at in range(6)
]


class PictureBook(WorldScene):
    def __init__(
        self, show: Show, player: Player, world: World, home: Home, back: Callable[[], None]
    ) -> None:
        super().__init__(show, player, world)
        self._shelves = Shelves(self.clock, home, {Shelf.WORDS: "sound", Shelf.STICKERS: "sticker"}, _PLACES)
        self._back = back
        self._reader = self.alien("learner", (76, 690), 140)
        self._chatter = Chatter(self)
        self._tapped = "", 0.0

    def play(self) -> Story[None]:
        yield from self.narrator.say("picture_book")

    def _tap(self, thing: Thing) -> None:
        self._tapped = thing.id, self.clock.now_s
        self._reader.feel(Mood.WAVING, hops=1)
        if isinstance(thing.what, Prompt):
            self.story = self._chatter.say(self._reader, thing.what)
        else:
            self.narrator.effect("comic-pop")

    def buttons(self) -> list[Button]:
        things = (
            Button(thing.id, rect, partial(self._tap, thing), radius=24)
            for thing, rect, _ in self._shelves.shown()
        )
        return [*things, *self._shelves.buttons(), back_button(self._back)]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(_COVER, "#2f8fa8" if self.older else "accent", radius=30, lip=8)
        for page in _PAGES:
            canvas.panel(page, "#fffaea", radius=20, edge=3, lip=6)
        for thing, rect, zoom in self._shelves.shown():
            if thing.id == self._tapped[0]:
                zoom *= 1.3 - 0.3 * self.clock.since(self._tapped[1], 0.5, springy)
            if zoom and isinstance(thing.what, Prompt):
                canvas.text(thing.what.text, (rect.centerx, rect.bottom - 26), 28, fit=(142, 40))
            elif zoom:
                canvas.panel(box(rect.move(0, -20).center, 142), "mist", radius=200, edge=6, line="paper")
            draw_thing(canvas, self.player, thing, (rect.centerx, rect.centery - 20), 124, zoom)
        self._reader.draw(canvas)
