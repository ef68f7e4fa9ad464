"""The base of the screens between missions: one child's world, styled for their age."""

from roarbit.play.draw import art
from roarbit.play.draw.alien import Alien
from roarbit.play.draw.canvas import Point
from roarbit.play.shell.scene import Scene, Show
from roarbit.turns.player import Player
from roarbit.world.manner import Manner
from roarbit.world.state import World
from roarbit_scoring.phonetics.sounds import teaching_of

CREW = ("learner", "twin", "munch", "bolt", "cousin", "other_cousin", "pip", "hush")
"""The crew's roles, in the order that they join. The child's sound picks the twins and the cousins."""


class WorldScene(Scene):
    def __init__(self, show: Show, player: Player, world: World) -> None:
        super().__init__(show)
        self.player = player
        self.world = world
        self.manner = Manner.of(player.child.profile)
        self.older = self.manner is Manner.OLDER
        self.outfit = world.outfit
        self.backdrop = "chart" if self.older else "space"

    def alien(self, role: str, home: Point, width: float) -> Alien:
        twins = teaching_of(self.player.sound).crew
        cousins = (name for name in art.data("crew")["aliens"] if name not in (*twins, *CREW))
        cast = dict(zip(("learner", "twin", "cousin", "other_cousin"), (*twins, *cousins), strict=False))
        return Alien(self.clock, cast.get(role, role), home, width, self.manner)

    def land(self, name: str) -> str:
        """The backdrop of a part of the home planet."""
        return f"home/{name}-{self.manner}"
