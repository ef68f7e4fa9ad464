"""The geometry of the charts. `templates/parts/charts.html` draws them, for pages and reports alike."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from roarbit.clinic.review.counts import grouped
from roarbit.clinic.review.days import long_day, short_day
from roarbit.clinic.review.goals import GoalStep, Standing
from roarbit.clinic.review.progress import Median, Series
from roarbit.clinic.review.timeline import Timeline, TimeSlot
from roarbit.clinic.review.trend import RecentTries, RunOfDays
from roarbit.practice.plan import LEAST_GOAL_TRIES
from roarbit.records import Day

_LABEL_PX = 74
_MOST_DAILY_BARS = 91
_DAYS_AT_A_GLANCE = 10


class ChartSize(NamedTuple):
    """A chart's size, and the margins around its plot."""

    width: int
    height: int
    left: int = 42
    right: int = 10
    top: int = 20
    bottom: int = 24


GOAL = ChartSize(720, 200)
REPORT = ChartSize(300, 116, left=38, right=6, top=8, bottom=20)
HALF = ChartSize(530, 210, left=46)
STRIP = ChartSize(1100, 150, left=46, top=8)
THIRD = ChartSize(340, 220, left=46)
SMALL = ChartSize(250, 118, left=34, right=6, top=8, bottom=20)
GLANCE = ChartSize(84, 34, left=1, right=1, top=4, bottom=4)
WEEK = ChartSize(84, 34, left=0, right=0, top=1, bottom=0)


class Dot(NamedTuple):
    x: float
    y: float
    tip: str
    is_faint: bool
    """Whether the dot rests on too few tries to trust."""


class ChartLine(NamedTuple):
    path: str
    dots: list[Dot]


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    tip: str
    is_full: bool


@dataclass
class Chart:
    frame: ChartSize
    columns: Sequence[TimeSlot]
    low: float
    high: float
    ticks: Mapping[float, str]
    lines: list[ChartLine] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    guide: str = ""
    """The SVG path of the line that marks the goal, dose or norm."""

    @property
    def step(self) -> float:
        return (self.frame.width - self.frame.left - self.frame.right) / max(len(self.columns), 1)

    def x(self, column: float) -> float:
        return round(self.frame.left + (column + 0.5) * self.step, 1)

    def y(self, value: float) -> float:
        frame, up = self.frame, (min(value, self.high) - self.low) / (self.high - self.low)
        return round(frame.height - frame.bottom - up * (frame.height - frame.bottom - frame.top), 1)

    @property
    def labels(self) -> list[tuple[float, str]]:
        """The x and text of as many column labels as fit, always with the last. One near an edge moves in."""
        every, edge = math.ceil(max(_LABEL_PX, self.frame.width / 9) / self.step), _LABEL_PX / 3
        shown = range(len(self.columns) - 1, -1, -every)
        return [(min(self.x(at), round(self.frame.width - edge)), self.columns[at].label) for at in shown]

    @property
    def breaks(self) -> list[float]:
        """The x of each place where the yardstick changes."""
        pairs = enumerate(pairwise(self.columns))
        return [self.x(at + 0.5) for at, (before, after) in pairs if before.phase != after.phase]

    def add_line(self, points: Mapping[int, tuple[float, int, str]], *, is_scored: bool = True) -> None:
        """`points` has (value, n, tip) by column. Only the scorer's lines break at a new yardstick."""
        dots = {
            at: Dot(self.x(at), self.y(value), f"{self.columns[at].title}: {words}", n < LEAST_GOAL_TRIES)
            for at, (value, n, words) in points.items()
        }
        phases = grouped(dots, lambda at: self.columns[at].phase * is_scored).values()
        path = "".join("M" + "L".join(f"{dots[at].x} {dots[at].y}" for at in phase) for phase in phases)
        self.lines.append(ChartLine(path, list(dots.values())))

    def add_guide(self, value: float) -> None:
        self.guide = f"M{self.frame.left} {self.y(value)}H{self.frame.width - self.frame.right}"

    def add_stepped_guide(self, values: Mapping[int, float]) -> None:
        """Draws a guide whose value, given by column, changes from one column to another."""
        if heights := [(at, self.y(value)) for at, value in values.items()]:
            steps = "".join(f"H{self.x(at - 0.5)}V{y}" for (_, was), (at, y) in pairwise(heights) if y != was)
            self.guide = f"M{self.frame.left} {heights[0][1]}{steps}H{self.frame.width - self.frame.right}"


def accuracy(frame: ChartSize, timeline: Timeline, series: Iterable[Series], goal: int | None) -> Chart:
    ticks: dict[float, str] = {tick: f"{tick}%" for tick in range(0, 101, 50 if frame == SMALL else 25)}
    chart = Chart(frame, timeline.columns, 0, 100, ticks)
    if goal:
        chart.add_guide(goal)
    for _, _, points in series:
        chart.add_line({at: (100 * c.share, c.n, f"{c}, judged by {c.judges}") for at, c in points.items()})
    return chart


def _phases(stretches: Iterable[RunOfDays | GoalStep]) -> Iterator[int]:
    """A phase number for each stretch. It goes up wherever the yardstick changes."""
    phase, before = -1, None
    for each in stretches:
        if before is None or (each.yardsticks and each.yardsticks != before):
            phase, before = phase + (before != set()), each.yardsticks
        yield phase


def goal(course: Standing, frame: ChartSize = GOAL) -> Chart:
    """A dot for each step, on three lines: practice at home, what the SLP judged, and homework sheets."""
    lines = [
        {
            (day, at): step
            for day, steps in grouped(each, attrgetter("last")).items()
            for at, step in enumerate(steps)
        }
        for each in (course.at_home, course.own.history, course.homework)
    ]
    phases, phase, columns = dict(zip(lines[0], _phases(lines[0].values()), strict=True)), 0, {}
    for place in sorted({place for line in lines for place in line}):
        columns[place] = TimeSlot(short_day(place[0]), long_day(place[0]), phase := phases.get(place, phase))
    ticks: dict[float, str] = {tick: f"{tick}%" for tick in range(0, 101, 25 if frame == GOAL else 50)}
    chart, numbers = (
        Chart(frame, list(columns.values()), 0, 100, ticks),
        {p: n for n, p in enumerate(columns)},
    )
    chart.add_guide(course.goal.percent)
    for line in lines:
        counts = {numbers[place]: line[place].count for place in sorted(line)}
        points = {at: (100 * c.share, c.n, f"{c}, judged by {c.judges}") for at, c in counts.items()}
        chart.add_line(points, is_scored=line is lines[0])
    return chart


def latest_days(lately: RecentTries, goal: int) -> Chart:
    days = [day for day in map(RunOfDays, lately.days[-_DAYS_AT_A_GLANCE:]) if day.practice]
    columns = [
        TimeSlot("", day.tallies[0].day, phase) for day, phase in zip(days, _phases(days), strict=True)
    ]
    chart = Chart(GLANCE, columns, 0, 100, {})
    chart.add_guide(goal)
    counts = (day.practice for day in days)
    chart.add_line({at: (100 * each.share, each.n, str(each)) for at, each in enumerate(counts)})
    return chart


def nearness(timeline: Timeline, points: Mapping[int, Median]) -> Chart:
    chart = Chart(HALF, timeline.columns, 0, 100, {tick: str(tick) for tick in range(0, 101, 25)})
    chart.add_line({at: (p.value, p.n, f"median {p.value:.0f}, n = {p.n}") for at, p in points.items()})
    return chart


def formants(timeline: Timeline, points: Mapping[int, Median]) -> Chart:
    values = [hz for point in points.values() for hz in (point.value, point.norm) if hz]
    step = 500 * max(math.ceil((max(values) - min(values)) / 2500), 1)
    low, high = int((min(values) - 100) // step * step), int((max(values) + 100) // step * step + step)
    chart = Chart(THIRD, timeline.columns, low, high, {hz: f"{hz:,}" for hz in range(low, high + 1, step)})
    chart.add_line({at: (p.value, p.n, f"median {p.value:,.0f} Hz, n = {p.n}") for at, p in points.items()})
    chart.add_stepped_guide({at: point.norm for at, point in points.items() if point.norm})
    return chart


def dose(frame: ChartSize, days: Sequence[Day]) -> Chart:
    """Spoken tries a day or, over a long period, each week's mean."""
    size = 1 if len(days) <= _MOST_DAILY_BARS else 7
    groups = [days[max(end - size, 0) : end] for end in range(len(days), 0, -size)][::-1]
    means = [sum(day.dose for day in group) / len(group) for group in groups]
    targets = [group[-1].target for group in groups]
    columns = [TimeSlot(short_day(group[0].day), long_day(group[0].day), 0) for group in groups]
    if frame == WEEK:
        chart = Chart(frame, columns, 0, max(targets), {})
    else:
        high = math.ceil(max(*targets, *means) * 1.05 / 50) * 50
        chart = Chart(frame, columns, 0, high, {tick: f"{tick:,}" for tick in (0, high // 2, high)})
        chart.add_stepped_guide(dict(enumerate(targets)))
    width = round(min(chart.step * 0.74, 26), 1)
    for at, (column, mean) in enumerate(zip(columns, means, strict=True)):
        height = round(max(chart.y(0) - chart.y(mean), 1.5), 1)
        tip = (
            f"{column.title}: {mean:.0f} trials"
            if size == 1
            else f"Week of {column.title}: {mean:.0f} trials a day"
        )
        chart.bars.append(
            Bar(
                round(chart.x(at) - width / 2, 1),
                chart.y(0) - height,
                width,
                height,
                tip,
                mean >= targets[at],
            )
        )
    return chart
