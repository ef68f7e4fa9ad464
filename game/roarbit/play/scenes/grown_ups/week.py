"""The corner's first tab: this week's practice, and how to help."""

from collections.abc import Callable
from datetime import date, datetime

from pygame import FRect

from roarbit.phrasing import count_of
from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.scenes.grown_ups.sheet import LEFT, WIDTH, action_rect, write
from roarbit.play.shell.controls import Button, labelled
from roarbit.play.shell.scene import Scene, Show
from roarbit.play.shell.story import Story, result_of
from roarbit.practice.selection.card import Card, card_for
from roarbit.records import Child, Day, Records
from roarbit.turns.player import Player
from roarbit.turns.worker import Worker

_BARS = FRect(LEFT, 212, WIDTH, 84)
_CARD = FRect(LEFT - 14, 348, WIDTH + 28, 206)


class Week(Scene):
    def __init__(self, show: Show, worker: Worker, child: Child, edit: Callable[[], None]) -> None:
        super().__init__(show)
        self.card: Card | None = None
        self._worker = worker
        self._child = child
        self._edit = edit
        self._days: list[Day] = []
        self._goal = 1

    def _load(self, records: Records) -> Card:
        coach = Player.load(records, self._child, datetime.now()).coach
        self._goal = coach.plan.daily_dose
        self._days = records.tallies.week(self._child, date.today())
        return card_for(coach, date.today())

    def play(self) -> Story[None]:
        self.card = yield from result_of(self._worker.submit(self._load))

    def _open_guide(self) -> None:
        from roarbit.manual import open_guide

        self._worker.save(lambda _: open_guide("parents"))

    def buttons(self) -> list[Button]:
        return [
            labelled("Name, age, sound", action_rect(0, 290), self._edit),
            Button("guide", box((1218, 60), 84), self._open_guide, "question", fill="info"),
        ]

    @property
    def summary(self) -> str:
        good, judged = sum(day.good for day in self._days), sum(day.judged for day in self._days)
        minutes = round(sum(day.minutes for day in self._days))
        parts = [f"{count_of(minutes, 'minute')} of play."]
        if judged:
            parts.append(f"Outside lessons, {good} of {count_of(judged, 'try', 'tries')} were good.")
        if left_out := sum(day.other_voice for day in self._days):
            parts.append(f"{count_of(left_out, 'try', 'tries')} sounded like a grown-up, and did not count.")
        return " ".join(parts)

    def draw(self, canvas: Canvas) -> None:
        if not self.card:
            return
        write(
            canvas,
            f"{self._child.name}'s spoken tries each day. The aim is {self._goal}.",
            136,
            bold=True,
            tall=36,
        )
        most = max(self._goal, *(day.dose for day in self._days))
        for at, day in enumerate(self._days):
            x, tall = LEFT + WIDTH * (at + 0.5) / 7, max(6, _BARS.height * day.dose / most)
            fill = "go" if day.is_reached else "info" if day.dose else "mist"
            canvas.panel(FRect(x - 40, _BARS.bottom - tall, 80, tall), fill, radius=10, edge=0)
            canvas.text(str(day.dose), (x, _BARS.bottom - tall - 18), 22)
            canvas.text("Today" if at == 6 else f"{day.day:%a}", (x, _BARS.bottom + 20), 22, "faint")
        canvas.panel(_CARD, "paper", radius=20, edge=3, line="mist")
        write(canvas, "Working on", _CARD.top + 12, size=22, bold=True, ink="accent")
        write(canvas, self.card.working_on, _CARD.top + 40, size=23, tall=58)
        write(canvas, "How to help", _CARD.top + 104, size=22, bold=True, ink="accent")
        write(canvas, self.card.how_to_help, _CARD.top + 132, size=23, tall=66)
        canvas.text(self.summary, (LEFT, 570), 22, "faint", fit=(WIDTH - 310, 80), bold=False, left=True)
