"""Which screen of a live session leads to which."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import date, datetime
from functools import partial

from roarbit.play.games.registry import FOR_TWO, GAMES, new_game, new_match
from roarbit.play.scenes.lesson.free_play import FreePlay
from roarbit.play.scenes.live.scene import LiveScene
from roarbit.play.scenes.live.slp_controls import LiveLesson, LiveMission, SlpControls
from roarbit.play.scenes.live.table import LiveOverview
from roarbit.play.seating import new_exits, new_seat, new_turns, scorer_for
from roarbit.play.shell.shell import Shell
from roarbit.practice import Focus
from roarbit.records import Child, Cueing, Records
from roarbit.turns.engine import Seat
from roarbit.turns.live_session import LiveSession
from roarbit.turns.player import Player
from roarbit.world.places import Destination, places

_AGE_AT_EASIEST = 5
_SOLO_MISSION_LENGTH = 10
_SOLO_ACTIVITIES = {
    "Lesson": Focus.LESSON,
    "Live picture": None,
    "Minimal pairs": Focus.PAIRS,
    "Probe": Focus.PROBE,
    "Story": Focus.STORY,
}
"""What one child can do while the others watch, by button label. None is free play."""


class LiveJourney:
    """A live session logs attempts, but leaves each child's world (story and rewards) unchanged."""

    def __init__(
        self, shell: Shell, children: Sequence[Child], open_notes: Callable[[], None], end: Callable[[], None]
    ) -> None:
        self._shell, self._open_notes, self._end = shell, open_notes, end
        self._session = LiveSession(children)
        self._lists: dict[str, tuple[str, set[str]]] = {}

    def _player(self, child: Child, records: Records) -> Player:
        return Player.load(records, child, datetime.now(), steer=self._session.steer_of(child))

    def _load(self, child: Child) -> "Future[Player]":
        return self._shell.worker.submit(partial(self._player, child))

    def _load_all(self, records: Records) -> list[Player]:
        found = filter(None, (records.lists.get(id_) for id_, *_ in records.lists.index()))
        self._lists |= {each.id: (each.name, {word.sound for word in each.prompts}) for each in found}
        return [self._player(child, records) for child in self._session.children]

    def table(self) -> None:
        shell = self._shell
        games = {place.name: partial(self._start_round, place.id) for place in places() if place.id in GAMES}
        if len(self._session.children) == 2:
            games |= {
                f"{place.name} match": partial(self._start_round, place.id, is_match=True)
                for place in places()
                if place.id in FOR_TWO
            }
        shell.go(
            LiveOverview(
                shell.show,
                shell.worker,
                self._load_all,
                games,
                self._solo_activities,
                self._open_notes,
                self._end,
            )
        )

    def _solo_activities(self, player: Player) -> dict[str, Callable[[], None]]:
        by_focus = {place.focus: place for place in places()}
        return {
            label: partial(self._start_solo, player, by_focus[focus])
            for label, focus in _SOLO_ACTIVITIES.items()
            if player.coach.is_open(focus or Focus.LESSON)
        }

    def _seat(self, player: Player, *, focus: Focus, game: str, length: int | None = None) -> Seat:
        mission = player.coach.mission(focus, date.today(), game=game, length=length)
        mission.gives_cues = not self._session.is_muted
        return new_seat(self._shell, player, mission, Cueing.NONE)

    def _start_solo(self, player: Player, place: Destination) -> None:
        shell, show = self._shell, self._shell.show
        if place.focus is None:
            return shell.go(FreePlay(show, shell.listener, player, scorer_for(shell, player), self.table))
        seat = self._seat(player, focus=place.focus, game=place.id, length=_SOLO_MISSION_LENGTH)
        args = new_turns(shell), seat, new_exits(shell, player.sound, self.table, self.table)
        scene: SlpControls = (
            LiveMission(show, *args, activity=place.activity, backdrop=place.backdrop)
            if place.activity
            else LiveLesson(show, *args)
        )
        scene.session = self._session
        return shell.go(scene)

    def _start_round(self, name: str, players: Sequence[Player], *, is_match: bool = False) -> None:
        """Starts a mini-game, at the difficulty that suits the youngest child."""
        shell = self._shell
        youngest = min(players, key=lambda player: player.child.profile.age or 0)
        difficulty = max(0, (youngest.child.profile.age or 0) - _AGE_AT_EASIEST)
        if is_match:
            game = new_match(name, shell.show, (players[0], players[1]), difficulty)
        else:
            game = new_game(name, shell.show, youngest, difficulty)
        shell.go(
            LiveScene(
                shell.show,
                new_turns(shell),
                new_exits(shell, youngest.sound, self.table, self.table),
                game,
                self._session,
                players,
                seat_for=partial(self._seat, focus=Focus.PRACTICE, game=name),
                load=self._load,
                lists=self._lists,
            )
        )
