"""The two aliens who lead a lesson. One gives the instructions, and the other the models."""

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.words import draw_saying
from roarbit.play.shell.scene import Show
from roarbit.practice import Ask
from roarbit.turns.player import Player

SAYING = box((530, 598), 420, 136)
EAR = box((960, 598), 112)


class Teachers:
    def __init__(self, show: Show, player: Player) -> None:
        self._narrator = show.narrator
        self._player = player
        self._aliens = crew_for(show.clock, player.sound, ((84, 694), (220, 698)), 134, show.narrator.manner)

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        for alien in self._aliens:
            alien.feel(mood, hops=hops)

    def draw(self, canvas: Canvas, *, modelling: bool) -> None:
        for alien, speaks in zip(self._aliens, (bool(self._narrator.caption), modelling), strict=True):
            alien.voice_level = self._narrator.loudness * speaks
            alien.draw(canvas)

    def draw_saying(self, canvas: Canvas, ask: Ask) -> None:
        """What to say, as a speech bubble from the second alien."""
        rect = SAYING
        for x, y, size in ((-26, 22, 16), (-8, 12, 28)):
            canvas.panel(box((rect.left + x, rect.centery + y), size), "paper", edge=3)
        canvas.panel(rect, "paper", radius=36, lip=7)
        draw_saying(canvas, self._player, ask, rect.inflate(-36, -22).move(0, -3))
