"""The child chooses a game for two, and then who to play."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.games.scoreboard import SIDE_COLOURS, Contender
from roarbit.play.scenes.paging import Pages
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.records import Child
from roarbit.turns.player import Player
from roarbit.world.places import Destination
from roarbit.world.state import World

_FRIENDS_SHOWN = 5


def _row(count: int, y: float, width: float, height: float) -> list[FRect]:
    return [box((640 + (width + 20) * (at - (count - 1) / 2), y), width, height) for at in range(count)]


class Friends(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        games: Sequence[Destination],
        others: Mapping[Child, int],
        start: Callable[[Destination, Child | None], None],
        back: Callable[[], None],
    ) -> None:
        """`others` are the children who may be named, with their badges. A grown-up can always play."""
        super().__init__(show, player, world)
        self._games = dict(zip(games, _row(len(games), 230, 250, 270), strict=True))
        self._game = games[0]
        friends = [(child, Contender(child.label, badge)) for child, badge in others.items()]
        self._pages = Pages([*friends, (None, Contender.of(None))], _FRIENDS_SHOWN)
        self._start, self._back = start, back

    def play(self) -> Story[None]:
        yield from self.narrator.say("friends")

    def _friends(self) -> list[tuple[tuple[Child | None, Contender], FRect]]:
        return list(zip(self._pages.shown, _row(len(self._pages.shown), 520, 180, 220), strict=True))

    def buttons(self) -> list[Button]:
        return [
            *(
                Button(place.name, rect, partial(setattr, self, "_game", place), radius=36)
                for place, rect in self._games.items()
            ),
            *(
                Button(
                    child.id if child else "adult", rect, partial(self._start, self._game, child), radius=30
                )
                for (child, _), rect in self._friends()
            ),
            *self._pages.buttons(520),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        for place, rect in self._games.items():
            is_chosen = place is self._game
            canvas.panel(
                rect, "glass", radius=36, edge=8 if is_chosen else 3, line="gold" if is_chosen else "faint"
            )
            canvas.art(f"planets/{place.id}", (rect.centerx, rect.centery - 22), 250)
            canvas.text(place.name, (rect.centerx, rect.bottom - 36), 30, "paper")
            if is_chosen:
                canvas.panel(box(rect.move(-16, 16).topright, 54), "gold", edge=4)
                canvas.icon("check", rect.move(-16, 16).topright, 38)
        for (_, friend), rect in self._friends():
            canvas.panel(rect, SIDE_COLOURS[1], radius=30, lip=8, edge=4)
            friend.draw(canvas, (rect.centerx, rect.top + 82), 124)
            canvas.text(friend.name, (rect.centerx, rect.bottom - 44), 30, fit=(164, 50))
