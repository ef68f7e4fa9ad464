"""The words that the crew has learned. A tap has an alien say one."""

from collections.abc import Callable
from functools import partial

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.words import draw_word
from roarbit.play.scenes.paging import Pages
from roarbit.play.shell.controls import Button, back_button
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story
from roarbit.practice import Prompt
from roarbit.turns.player import Player

_COLUMNS = 6
_SLOTS = [
    box((215 + 170 * (at % _COLUMNS), 190 + 190 * (at // _COLUMNS)), 152, 172) for at in range(2 * _COLUMNS)
]


class Dictionary(Scene):
    backdrop = "ship"

    def __init__(self, show: Show, player: Player, back: Callable[[], None]) -> None:
        super().__init__(show)
        self._player = player
        self._back = back
        self._pages = Pages(player.taught, len(_SLOTS))
        self._crew = crew_for(self.clock, player.sound, ((550, 665), (730, 665)), 150)
        self._speaker = self._crew[0]

    def play(self) -> Story[None]:
        yield from self.narrator.say("dictionary" if self._player.taught else "dictionary_empty")

    def _say(self, word: Prompt) -> None:
        self._speaker = self._crew[(self._crew.index(self._speaker) + 1) % len(self._crew)]
        for alien in self._crew:
            alien.feel(Mood.WAVING if alien is self._speaker else Mood.CALM, hops=alien is self._speaker)
        model = self.narrator.model(self._player, word)
        self.story = self.narrator.play(model and model.pitched(self._speaker.pitch))

    def buttons(self) -> list[Button]:
        words = zip(self._pages.shown, _SLOTS, strict=False)
        return [
            back_button(self._back),
            *(Button(f"word {word.text}", rect, partial(self._say, word), radius=26) for word, rect in words),
            *self._pages.buttons(285),
        ]

    def draw(self, canvas: Canvas) -> None:
        for rect in _SLOTS[len(self._pages.shown) :]:
            canvas.panel(rect, "glass", radius=26, line="calm", edge=3, alpha=0.8)
        for word, rect in zip(self._pages.shown, _SLOTS, strict=False):
            canvas.panel(rect, "paper", radius=26, lip=6, edge=4)
            draw_word(canvas, self._player, word, rect, written=True)
        for alien in self._crew:
            alien.voice_level = self.narrator.loudness * (alien is self._speaker)
            alien.draw(canvas)
        canvas.icon("book", (1160, 50), 52, "gold")
        canvas.text(str(len(self._player.taught)), (1225, 50), 40, "paper", outline=True)
