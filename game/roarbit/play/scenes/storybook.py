"""The book of the chapters that a child has reached. A tap on a cover tells that chapter again."""

from collections.abc import Callable
from functools import partial

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.paging import Pages
from roarbit.play.scenes.world_scene import WorldScene
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice.content.pictures import emoji_file
from roarbit.turns.player import Player
from roarbit.world.state import World
from roarbit.world.story import Chapter

_COVERS = [box((280 + 240 * (at % 4), 230 + 250 * (at // 4)), 216, 224) for at in range(8)]


class Storybook(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        tell: Callable[[Chapter], None],
        back: Callable[[], None],
    ) -> None:
        super().__init__(show, player, world)
        self._tell = tell
        self._back = back
        self._pages = Pages(world.chapters, len(_COVERS))

    def play(self) -> Story[None]:
        yield from self.narrator.say("storybook")

    def buttons(self) -> list[Button]:
        covers = zip(self._pages.shown, _COVERS, strict=False)
        return [
            *(Button(each.id, rect, partial(self._tell, each), radius=28) for each, rect in covers),
            *self._pages.buttons(355),
            back_button(self._back),
        ]

    def draw(self, canvas: Canvas) -> None:
        for rect in _COVERS[len(self._pages.shown) :]:
            canvas.panel(rect, "glass", line="faint", edge=3, alpha=0.6)
        for chapter, rect in zip(self._pages.shown, _COVERS, strict=False):
            canvas.panel(rect, "paper", lip=8)
            canvas.picture(emoji_file(chapter.cover), (rect.centerx, rect.top + 84), 140)
            canvas.text(chapter.title, (rect.centerx, rect.bottom - 42), 22, fit=(190, 56))
