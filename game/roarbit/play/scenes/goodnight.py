"""The natural end of a day's play: a treasure, a last word from the crew, and bed."""

from collections.abc import Callable

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, between, box
from roarbit.play.draw.captain import draw_captain
from roarbit.play.draw.motion import springy
from roarbit.play.draw.particles import twinkle
from roarbit.play.draw.things import treasure_file
from roarbit.play.scenes.chatter import Chatter
from roarbit.play.scenes.world_scene import CREW, WorldScene
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.turns.player import Player
from roarbit.world.state import World

_PLACES = ((440, 620), (850, 620), (270, 640), (1020, 640), (110, 600), (1180, 600), (350, 480), (940, 480))


class Goodnight(WorldScene):
    def __init__(
        self,
        show: Show,
        player: Player,
        world: World,
        treasure: int | None,
        home: Callable[[], None],
        quit_game: Callable[[], None],
    ) -> None:
        super().__init__(show, player, world)
        self.backdrop = "home/meadow-older"
        self._treasure = treasure
        self._home = home
        self._quit = quit_game
        roles = zip(world.opened("crew", CREW), _PLACES, strict=False)
        self._crew = [self.alien(role, at, 170) for role, at in roles]
        self._chatter = Chatter(self)
        self._opened_s = self.clock.now_s + 0.5

    def play(self) -> Story[None]:
        self.show.particles.confetti((640, 200), 90)
        self.narrator.effect("fanfare")
        for alien in self._crew:
            alien.feel(Mood.WAVING, hops=3)
        yield from self.narrator.say("goal_reached")
        if errand := self.player.coach.errand(self.world.today):
            yield from self.narrator.say(*[errand] * self.world.is_first_ending_of_the_week)
        yield from self._chatter.talk(self._crew[0])
        for alien in self._crew:
            alien.feel(Mood.CALM if self.older else Mood.ASLEEP)
            yield from wait(self.clock, 0.3)

    def buttons(self) -> list[Button]:
        """The buttons come late, or a double tap on the previous screen's button would quit the game."""
        if self.clock.now_s < self._opened_s + 1:
            return []
        return [
            round_button("moon", (1170, 100), self._quit, fill="gold", size=150),
            round_button("home", (110, 100), self._home, fill="info", size=130),
        ]

    def draw(self, canvas: Canvas) -> None:
        twinkle(canvas, self.clock, 220)
        for alien in reversed(self._crew):
            alien.draw(canvas)
        draw_captain(canvas, self.outfit, (640, 520), 190)
        if self._treasure is not None:
            out = self.clock.since(self._opened_s, 0.6, springy)
            at = between((640, 440), (640, 190), out)
            canvas.art("bits/rays", (640, 190), 400, alpha=out * (0.8 + 0.2 * self.clock.wave(1.5)))
            canvas.panel(box(at, 200), "paper", radius=200, zoom=out)
            canvas.picture(treasure_file(self._treasure), at, 160, zoom=out)
        self._chatter.draw(canvas)
