"""The two aliens who lead a lesson. One gives the instructions, and the other the models."""

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.shell.scene import Show
from roarbit_scoring.phonetics.sounds import teaching_of

SAYING = box((480, 596), 290, 112)
EAR = box((850, 598), 112)


class Teachers:
    def __init__(self, show: Show, sound: str) -> None:
        self._narrator = show.narrator
        self._sound = sound
        self._aliens = crew_for(show.clock, sound, ((84, 694), (220, 698)), 134, show.narrator.manner)

    def feel(self, mood: Mood, *, hops: int = 0) -> None:
        for alien in self._aliens:
            alien.feel(mood, hops=hops)

    def draw(self, canvas: Canvas, *, modelling: bool) -> None:
        for alien, speaks in zip(self._aliens, (bool(self._narrator.caption), modelling), strict=True):
            alien.voice_level = self._narrator.loudness * speaks
            alien.draw(canvas)

    def draw_saying(self, canvas: Canvas, text: str) -> None:
        """What to say, as a speech bubble from the second alien."""
        rect = SAYING
        for x, y, size in ((-26, 22, 16), (-8, 12, 28)):
            canvas.panel(box((rect.left + x, rect.centery + y), size), "paper", edge=3)
        canvas.panel(rect, "paper", radius=36, lip=7)
        marks = teaching_of(self._sound).letters
        canvas.text(text, (rect.centerx + 22, rect.centery - 5), 58, fit=(rect.width - 90, 80), marks=marks)
        canvas.icon("sound", (rect.left + 38, rect.centery - 3), 38, "calm")
