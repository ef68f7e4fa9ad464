"""The child's toys and what they have built, the newest first. A tap brings a thing out."""

from collections.abc import Callable
from functools import partial

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.things import draw_thing
from roarbit.play.scenes.home.shelves import Shelves
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.turns.player import Player
from roarbit.world.home import Home, Shelf, Thing
from roarbit.world.state import World

_CARDS = [box((208 + 144 * (at % 7), 222 + 174 * (at // 7)), 132, 160) for at in range(21)]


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
        self._shelves = Shelves(self.clock, home, {Shelf.TOYS: "toy", Shelf.BUILT: "blocks"}, _CARDS)
        self._take = take
        self._back = back

    def play(self) -> Story[None]:
        yield from self.narrator.say("chest")

    def buttons(self) -> list[Button]:
        things = (
            Button(thing.id, rect, partial(self._take, thing), radius=24)
            for thing, rect, _ in self._shelves.shown()
        )
        return [*things, *self._shelves.buttons(), back_button(self._back)]

    def draw(self, canvas: Canvas) -> None:
        shown = self._shelves.shown()
        for rect in _CARDS[len(shown) :]:
            canvas.panel(rect, "glass", radius=24, line="faint", edge=3, alpha=0.6)
        for thing, rect, zoom in shown:
            canvas.panel(rect, "sheet", radius=24, lip=6, edge=4)
            draw_thing(canvas, self.player, thing, (rect.centerx, rect.centery + 4), 104, zoom)
