"""Everything that the child owns, the newest first. A tap brings a thing out."""

from collections.abc import Callable
from functools import partial

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.things import draw_thing
from roarbit.play.scenes.paging import Pages
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Prompt
from roarbit.turns.player import Player
from roarbit.world.home import Home, Shelf, Thing
from roarbit.world.state import World

_CARDS = [box((208 + 144 * (at % 7), 222 + 174 * (at // 7)), 132, 160) for at in range(21)]
_ICONS = {Shelf.WORDS: "sound", Shelf.TREASURES: "gem", Shelf.BUILT: "blocks"}


class Chest(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        home: Home,
        take: Callable[[Thing], None],
        back: Callable[[], None],
    ) -> None:
        super().__init__(show, player, world)
        self._shelves = home.shelves
        self._take = take
        self._back = back
        self._open(next((shelf for shelf, things in home.shelves.items() if things), Shelf.WORDS))

    def _open(self, shelf: Shelf) -> None:
        self._shelf, self._pages = shelf, Pages(self._shelves[shelf], len(_CARDS))
        self._showing: tuple[list[Thing], float] = [], 0.0

    def play(self) -> Story[None]:
        yield from self.narrator.say("chest")

    def buttons(self) -> list[Button]:
        cards = zip(self._pages.shown, _CARDS, strict=False)
        tabs = [
            Button(
                shelf,
                box((420 + 220 * at, 64), *((210, 100) if shelf is self._shelf else (180, 76))),
                partial(self._open, shelf),
                icon=_ICONS[shelf],
                label=str(len(things)),
                fill="gold" if shelf is self._shelf else "mist",
                radius=26,
            )
            for at, (shelf, things) in enumerate(self._shelves.items())
        ]
        return [
            *(Button(thing.id, rect, partial(self._take, thing), radius=24) for thing, rect in cards),
            *tabs,
            *self._pages.buttons(396),
            back_button(self._back),
        ]

    def update(self) -> None:
        if (shown := list(self._pages.shown)) != self._showing[0]:
            self._showing = shown, self.clock.now_s
        super().update()

    def draw(self, canvas: Canvas) -> None:
        shown = self._showing[0]
        for rect in _CARDS[len(shown) :]:
            canvas.panel(rect, "glass", radius=24, line="faint", edge=3, alpha=0.6)
        for at, (thing, rect) in enumerate(zip(shown, _CARDS, strict=False)):
            canvas.panel(rect, "paper", radius=24, lip=6, edge=4)
            zoom = self.clock.since(self._showing[1] + 0.02 * at, 0.25, springy)
            lift = -16 if isinstance(thing.what, Prompt) else 8 * (self._shelf is Shelf.BUILT)
            draw_thing(canvas, self.player, thing, (rect.centerx, rect.centery + lift), 104, zoom)
            if zoom and isinstance(thing.what, Prompt):
                canvas.text(thing.what.text, (rect.centerx, rect.bottom - 28), 24, fit=(118, 30))
