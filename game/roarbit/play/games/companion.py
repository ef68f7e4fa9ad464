"""The alien beside a mini-game, who acts on what it heard."""

from pygame import FRect

from roarbit.play.draw.alien import Mood, crew_for
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import springy
from roarbit.play.draw.words import draw_word
from roarbit.play.scenes.say_back import say_back
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Effort, Prompt, Reply, Twin
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.manner import Manner

_ALONE, _LEFT, _RIGHT, _OUT_OF_SIGHT = (156, 702), (92, 702), (222, 702), (222, 1100)
_WIDTH = 125
_LEAST_THOUGHT_S = 0.8


class Companion:
    def __init__(self, show: Show, player: Player) -> None:
        manner = Manner.of(player.child.profile)
        self.learner, self.twin = crew_for(show.clock, player.sound, (_ALONE, _RIGHT), _WIDTH, manner)
        self.twin.feet.to(_OUT_OF_SIGHT, 0.001)
        self.heard: Prompt | Twin | None = None
        """The word that the alien heard in the last try."""
        self._heard_s = 0.0
        self._show = show
        self._player = player

    def settle(self) -> None:
        self.heard = None
        self.learner.feel(Mood.CALM)
        if self.twin.feet.target != _OUT_OF_SIGHT:
            self.learner.feet.to(_ALONE, 0.3)
            self.twin.feet.to(_OUT_OF_SIGHT, 0.5)

    def react(self, turn: Turn, reply: Reply) -> Story[None]:
        """If a miss sounded like another word, the twin alien comes in and says that word."""
        narrator, clock = self._show.narrator, self._show.clock
        self.heard, self._heard_s = turn.ask.prompt if reply.praise else reply.twin, clock.now_s
        if reply.praise:
            self.learner.feel(Mood.HAPPY, hops=1)
            yield from say_back(narrator, self.learner, turn)
            return
        self.learner.feel(Mood.CALM if reply.effort is Effort.NEARER else Mood.PUZZLED)
        if reply.twin:
            self.learner.feet.to(_LEFT, 0.25)
            self.twin.feet.to(_RIGHT, 0.25)
            self.twin.feel(Mood.PUZZLED)
            yield from wait(clock, 0.25)
            yield from narrator.play(narrator.as_alien(self._player, reply.twin, self.twin.pitch))
            yield from wait(clock, self._heard_s + _LEAST_THOUGHT_S - clock.now_s)

    def draw(self, canvas: Canvas, *, listening: bool) -> None:
        if listening:
            self.learner.feel(Mood.LISTENING)
        narrator, mistaken = self._show.narrator, isinstance(self.heard, Twin)
        voice = narrator.loudness if self.heard and not narrator.caption else 0
        self.learner.voice_level, self.twin.voice_level = (0, voice) if mistaken else (voice, 0)
        self.learner.draw(canvas)
        if self.twin.feet.at[1] < _OUT_OF_SIGHT[1] - 150:
            self.twin.draw(canvas)

    def draw_thought(self, canvas: Canvas, rect: FRect) -> None:
        if not self.heard:
            return
        zoom, unsure = self._show.clock.since(self._heard_s, 0.25, springy), isinstance(self.heard, Twin)
        x, y = rect.center
        canvas.art("bits/bubble", (x, y + 10), 290, zoom=zoom)
        draw_word(
            canvas, self._player, self.heard, box((x - 24 * unsure, y - 12), 176), written=True, zoom=zoom
        )
        if unsure:
            canvas.icon("question", (x + 88, y - 16), 64, "calm", zoom=zoom)
