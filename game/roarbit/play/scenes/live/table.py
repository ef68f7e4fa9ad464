"""Between rounds of a live session: how each child is doing, and the choice of the next game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from roarbit.phrasing import count_of
from roarbit.play.draw.badges import draw_badge
from roarbit.play.draw.canvas import Canvas
from roarbit.play.scenes.grown_ups.sheet import LEFT, RIGHT, WIDTH, Sheet, action_rect, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice import Attempt, Kind
from roarbit.practice.progress.counting import towards_accuracy
from roarbit.records import Cueing, Records
from roarbit.turns.player import Player
from roarbit.turns.worker import Job, Worker
from roarbit_scoring.results import Verdict

_COLUMNS, _ROW = 6, 76


def summary(attempts: Sequence[Attempt]) -> str:
    """Sums up a session's tries that the SLP judged. As in the session note, the fraction is of practice."""
    tries = [each for each in attempts if each.cueing is not None and each.counts]
    practice = [each for each in tries if towards_accuracy(each.kind, each.game)]
    good = [each for each in practice if each.standing == Verdict.GOOD]
    parts = []
    if practice:
        alone = sum(each.cueing == Cueing.NONE for each in good)
        parts.append(f"{len(good)} of {len(practice)} correct, {alone} of them with no cue")
    for kind in (Kind.SHAPING, Kind.PLACEMENT, Kind.PROBE):
        if count := sum(each.kind == kind for each in tries):
            parts.append(count_of(count, f"{kind} trial"))
    return "; ".join(parts) or "no trials yet"


class LiveOverview(Sheet):
    title = "Live session"

    def __init__(
        self,
        show: Show,
        worker: Worker,
        load: Job[list[Player]],
        games: Mapping[str, Callable[[Sequence[Player]], None]],
        alone: Callable[[Player], Mapping[str, Callable[[], None]]],
        open_notes: Callable[[], None],
        end: Callable[[], None],
    ) -> None:
        """`alone` gives the activities that are open to one child."""
        super().__init__(show)
        self.rows: list[tuple[Player, str]] = []
        self._worker = worker
        self._load = load
        self._games, self._alone = games, alone
        self._solo_activities: list[Mapping[str, Callable[[], None]]] = []
        self._open_notes = open_notes
        self._end = end

    def _rows(self, records: Records) -> list[tuple[Player, str]]:
        players = self._load(records)
        return [(each, summary(records.log.of_session(each.child, each.session or ""))) for each in players]

    def play(self) -> Story[None]:
        self.rows = yield from result_of(self._worker.submit(self._rows))
        self._solo_activities = [self._alone(player) for player, _ in self.rows]

    @property
    def _games_top(self) -> float:
        return 480 - 72 * ((len(self._games) - 1) // _COLUMNS)

    def buttons(self) -> list[Button]:
        players, wide = [player for player, _ in self.rows], WIDTH / _COLUMNS
        top = self._games_top
        games = [
            labelled(
                name,
                FRect(LEFT + wide * (at % _COLUMNS), top + 72 * (at // _COLUMNS), wide - 8, 66),
                partial(start, players),
                fill="info",
            )
            for at, (name, start) in enumerate(self._games.items())
        ]
        own = [
            replace(
                labelled(label, FRect(RIGHT - 114 * (5 - at) + 6, 122 + _ROW * row, 108, 60), start),
                name=f"{label} {row}",
            )
            for row, activities in enumerate(self._solo_activities)
            for at, (label, start) in enumerate(activities.items())
        ]
        return [
            *games * bool(players),
            *own,
            labelled("End the session", action_rect(0, 290), self._end, fill="go"),
            labelled("Open the notes", action_rect(1, 290), self._open_notes, icon="chart"),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for at, (player, text) in enumerate(self.rows):
            y = 152 + _ROW * at
            draw_badge(canvas, player.badge, (LEFT + 24, y), 48)
            canvas.text(
                f"{player.child.label}, {player.sound}", (LEFT + 62, y - 33), 24, left=True, fit=(290, 30)
            )
            canvas.text(text, (LEFT + 62, y - 3), 19, left=True, bold=False, fit=(290, 42))
        note = "Or play together. Judge with 1, 2 or 3. The gear in a game shows your other keys."
        write(canvas, note, self._games_top - 44, size=20, ink="faint", tall=36)
