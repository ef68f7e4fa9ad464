"""Which screen leads to which. It alone knows both the shell and the scenes."""

import random
from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from importlib import import_module

from roarbit.errors import UserError
from roarbit.play.games.scene import GameScene
from roarbit.play.grown_up_journey import GrownUpJourney
from roarbit.play.planets import Planet, planets
from roarbit.play.scenes.goodnight import Goodnight
from roarbit.play.scenes.grown_ups.problem import Problem
from roarbit.play.scenes.grown_ups.trouble import SpeakerTrouble
from roarbit.play.scenes.mission.scene import MissionScene
from roarbit.play.scenes.star_map import StarMap, StarMapExits
from roarbit.play.scenes.treasures import NewTreasure
from roarbit.play.scenes.who import WhoIsPlaying
from roarbit.play.seating import table_for
from roarbit.play.shell.scene import Scene
from roarbit.play.shell.shell import Shell
from roarbit.practice import Focus, Mission
from roarbit.records import Child
from roarbit.turns.player import Player

_MISSION_LENGTH = 12


def named_mission(player: Player, words: Sequence[str], recordings: int) -> Mission:
    """The mission of `roarbit play --words` or `--input`."""
    if words:
        return player.coach.words(words, date.today())
    return player.coach.mission(Focus.PAIRS, date.today(), length=recordings)


class Journey:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._show, self._worker, self._go = shell.show, shell.worker, shell.go
        self._visited: set[str] = set()
        games = {
            each.game: (each.name, import_module(f"roarbit.play.games.{each.game}").GAME)
            for each in planets()
            if each.game
        }
        self.grown_ups = GrownUpJourney(shell, self.play_as, self.who_is_playing, games)
        if not shell.replay:
            shell.on_problem = self._problem

    def _problem(self, error: UserError, interrupted: Scene) -> None:
        if isinstance(interrupted, Problem):
            interrupted = interrupted.interrupted
        self._go(Problem(self._show, self._worker, error, interrupted, self._go, self.who_is_playing))

    def begin(self, child: Child | None = None) -> None:
        first = partial(self.play_as, child) if child else self.who_is_playing
        if self._shell.speaker.connected:
            first()
        else:
            self._go(SpeakerTrouble(self._show, self._shell.speaker, first))

    def begin_with(self, player: Player, mission: Mission) -> None:
        """Plays one mission and quits."""
        table = table_for(self._shell, player, mission, self._shell.quit, self._shell.quit)
        self._go(MissionScene(self._show, *table, activity="cargo", backdrop="ship"))

    def who_is_playing(self) -> None:
        self._go(
            WhoIsPlaying(
                self._show,
                self._worker,
                self.play_as,
                self.grown_ups.add_child,
                self.grown_ups.set_up,
                self._shell.quit,
                self.grown_ups.live_session,
            )
        )

    def play_as(self, child: Child) -> None:
        load = partial(Player.load, child=child, now=datetime.now())
        exits = StarMapExits(self.visit, partial(self.grown_ups.corner, child), self.who_is_playing, self._go)
        self._go(StarMap(self._show, self._worker.submit, load, exits))

    def fly(self, child: Child, name: str) -> None:
        """Straight to one place, with no map."""
        player = self._worker.submit(partial(Player.load, child=child, now=datetime.now())).result()
        self.visit(player, next(planet for planet in planets() if planet.name == name))

    def visit(self, player: Player, planet: Planet) -> None:
        today, coach, show = date.today(), player.coach, self._show
        short_of_dose, to_map = coach.share_of_day(today) < 1, partial(self.play_as, player.child)
        first_time = planet.name not in self._visited
        self._visited.add(planet.name)

        def leave() -> None:
            if short_of_dose and coach.share_of_day(today) >= 1:
                self._go(Goodnight(show, player.sound, to_map, self._shell.quit))
            else:
                to_map()

        def finished() -> None:
            self._go(NewTreasure(show, self._worker, player, leave))

        if planet.game:
            kind = import_module(f"roarbit.play.games.{planet.game}").GAME
            game = kind(show, player, kind.rules.deal(random.getrandbits(32), 0))
            table = table_for(
                self._shell, player, coach.mission(planet.focus, today, game=planet.game), finished, leave
            )
            self._go(GameScene(show, *table, game, first_time=first_time))
            return
        table = table_for(
            self._shell, player, coach.mission(planet.focus, today, length=_MISSION_LENGTH), finished, leave
        )
        intro = planet.intro * first_time
        self._go(MissionScene(show, *table, activity=planet.activity, backdrop=planet.backdrop, intro=intro))
