"""The two aliens of a mission. They act on what they heard."""

from collections.abc import Iterable

from roarbit.play.draw.alien import Alien, Mood, crew_for
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.words import draw_word
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.practice import Ask, Prompt, Twin
from roarbit.turns.player import Player

_HOMES = ((120, 640), (320, 650))
_WIDTH = 205
_BUBBLE_AT = (240, 290)
_MOST_SMALL_LETTERS = 16


class Crew:
    def __init__(self, show: Show, player: Player) -> None:
        self.learner, self.twin = crew_for(show.clock, player.sound, _HOMES, _WIDTH, show.narrator.manner)
        """The alien whose name has the sound, and the one whose name has the error."""
        self._show = show
        self._player = player
        self._speaking: Alien | None = None
        self._thought: tuple[Prompt | Twin | None, bool, float] | None = None

    @property
    def is_speaking(self) -> bool:
        return self._speaking is not None

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        for alien in (self.learner, self.twin):
            alien.feel(mood, hops=hops)

    def settle(self) -> None:
        self._thought = self._speaking = None
        self.feel(Mood.CALM)
        for alien in (self.learner, self.twin):
            if alien.feet.target != alien.home:
                alien.feet.to(alien.home, 0.4)

    def think(self, word: Prompt | Twin | None, *, unsure: bool) -> None:
        self._thought = word, unsure, self._show.clock.now_s

    def repeat(self, alien: Alien, word: Prompt | Twin) -> Story[None]:
        """Says the word in the alien's own voice."""
        voice = self._show.narrator.as_alien(self._player, word, alien.pitch)
        self._speaking = alien
        yield from self._show.narrator.play(voice)
        self._speaking = None

    def line_up(self, places: Iterable[Point]) -> None:
        for alien, place in zip((self.learner, self.twin), places, strict=True):
            alien.feet.to(place, 0.4, arc=60 * (alien.feet.at != place))

    def announce(self, ask: Ask, choice: int) -> Story[None]:
        """Says a choice in a natural voice, as listening needs. Compared takes have an alien each."""
        narrator, take = self._show.narrator, ask.choices[choice]
        self._speaking = self.twin if ask.compares_takes and choice else self.learner
        yield from narrator.play(
            narrator.compared(ask.prompt, take) if ask.compares_takes else narrator.take(take)
        )
        self._speaking = None

    def can_write(self, word: Prompt | Twin) -> bool:
        """False for a long text that has a picture: it would be too small to read in a bubble or crate."""
        return len(word.text) <= _MOST_SMALL_LETTERS or not self._player.picture(word)

    def draw(self, canvas: Canvas) -> None:
        for alien in (self.learner, self.twin):
            alien.voice_level = self._show.narrator.loudness if alien is self._speaking else 0
            alien.draw(canvas)
        if not self._thought:
            return
        word, unsure, since_s = self._thought
        zoom = self._show.clock.since(since_s, 0.25, springy)
        x, y = _BUBBLE_AT
        canvas.art("bits/bubble", _BUBBLE_AT, 250, zoom=zoom)
        if word:
            draw_word(
                canvas,
                self._player,
                word,
                box((x - 26 * unsure, y - 20), 160),
                written=self.can_write(word),
                zoom=zoom,
            )
        if unsure:
            canvas.icon("question", (x + 76 * bool(word), y - 22), 64 if word else 110, "calm", zoom=zoom)
