"""A mini-game at home between two people, each child on their own goal."""

from roarbit.play.games.mini_game import MiniGame
from roarbit.play.games.scene import GameScene
from roarbit.play.scenes.turn_scene import Exits
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story
from roarbit.turns.engine import Seat, Turns
from roarbit.world.games.rules import EFFORT_IN_A_MATCH


class MatchScene(GameScene):
    def __init__(
        self, show: Show, turns: Turns, seats: tuple[Seat, Seat | None], exits: Exits, game: MiniGame
    ) -> None:
        """A grown-up's seat is None. They only tap, so that the log holds only children's tries."""
        super().__init__(show, turns, seats[0], exits, game, first_time=False)
        self._seats = seats

    def pass_the_turn(self) -> Story[None]:
        game = self.game
        while not game.round.finished:
            if seat := self._seats[game.round.side]:
                return (yield from self.sit(seat))
            yield from self.wait_for_a_pick(game.spots())
            before, move = game.round, game.picked
            game.round, game.picked, self._spots = before.apply(move, EFFORT_IN_A_MATCH), None, []
            yield from game.animate(before, move, EFFORT_IN_A_MATCH)
            self.settle()
        return None
