"""Four in a row on the screen: name a column's picture, and a disc drops into it."""

import math
from dataclasses import replace
from functools import partial

from pygame import FRect

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Flight, Tween, springy
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.games.opponent import SEAT, Opponent, pile_place
from roarbit.play.shell.controls import Button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Effort
from roarbit.turns.player import Player
from roarbit.world.games.four_in_a_row import FourInARow, Rival
from roarbit.world.games.grid import COLUMNS, Cell, Grid, cells_of
from roarbit.world.manner import Manner

_PITCH, _DISC = 84, 74
_MIDDLE_X, _BOTTOM_Y = 690, 618
_CARD_Y, _CARD_PITCH, _LAST_CARD_X = 126, 156, 932
_HAND = (SEAT[0] - 70, SEAT[1] - 110)
_GRAVITY = 7000
_TOSS_S, _BOUNCE_S, _SPILL_S = 0.32, 0.16, 0.55
_CHOICES = {rival: FRect(1100, 108 + 94 * at, 164, 86) for at, rival in enumerate(Rival)}
_EXAMPLES = (
    [(column, 0) for column in range(1, 5)],
    [(3, row) for row in range(4)],
    [(1 + step, step) for step in range(4)],
)


def _centre(cell: tuple[float, float]) -> Point:
    return _MIDDLE_X + _PITCH * (cell[0] - COLUMNS // 2), _BOTTOM_Y - _PITCH * cell[1]


class FourInARowGame(MiniGame):
    rules = FourInARow
    backdrop = "fair"
    card_size = (146, 156)
    round: FourInARow

    def __init__(self, show: Show, player: Player, dealt: FourInARow) -> None:
        super().__init__(show, player, dealt)
        if self.manner is Manner.OLDER:
            self.round = dealt.on_a_full_board()
        self.hangs_cards = self.round.guided
        self._rows = self.round.grid.rows
        self._rival = Opponent(self, dealt.rival or Rival.PIP)
        self._portraits = {
            rival: Alien(self.clock, rival, (rect.left + 44, rect.bottom - 8), 62, self.manner)
            for rival, rect in _CHOICES.items()
        }
        self._explained = {"four_in_a_row.block", "four_in_a_row.prize"}
        self.settle()

    def _show_round(self, round_: FourInARow) -> None:
        grid = round_.grid
        self._discs = dict.fromkeys(cells_of(grid.theirs), "theirs")
        self._discs |= dict.fromkeys(cells_of(grid.mine), "mine")
        self._discs |= {cell: _disc_for(effort) for cell, effort in round_.efforts}
        self._prizes = round_.prizes
        self._line, self._line_s = cells_of(grid.four | grid.turned().four), -1.0
        self._wins = round_.scores
        self.points_plate.show(round_.points)
        self._tossed: tuple[str, Flight] | None = None
        self._falling: tuple[Cell, float] | None = None
        """The newest disc, and when it was let go."""
        self._spilled_s = math.inf
        self._jolt = Tween(self.clock)

    def settle(self) -> None:
        self._show_round(self.round)
        self._moving = False
        self._rival.feel(Mood.CALM)

    def _shaft(self, column: int) -> FRect:
        return box(_centre((column, (self._rows - 1) / 2)), _PITCH, _PITCH * self._rows)

    def spots(self) -> list[Spot]:
        """The cards are spread out from the middle one, so that they do not overlap."""
        columns = self.round.moves()
        xs = [_centre((column, 0))[0] for column in columns]
        middle = len(xs) // 2
        xs[middle] = min(xs[middle], _LAST_CARD_X - _CARD_PITCH * (len(xs) - 1 - middle))
        for at, x in enumerate(xs):
            least = xs[middle] + _CARD_PITCH * (at - middle)
            xs[at] = min(x, least) if at < middle else min(max(x, least), _LAST_CARD_X)
        return [
            Spot(column, self._shaft(column), (x, _CARD_Y)) for column, x in zip(columns, xs, strict=True)
        ]

    def buttons(self) -> list[Button]:
        choices = {} if self.round.tries or self.scoreboard else _CHOICES
        return [
            Button(rival, rect, partial(self._choose_rival, rival), radius=22)
            for rival, rect in choices.items()
        ]

    def _choose_rival(self, rival: Rival) -> None:
        self.round = replace(self.round, rival=rival)
        self._rival = Opponent(self, rival)
        self._rival.feel(Mood.WAVING)

    def introduce(self) -> Story[None]:
        self._explained.clear()
        start_s, self._moving = self.clock.now_s, True
        for _ in self.say("four_in_a_row.intro"):
            number = int((self.clock.now_s - start_s) / 1.25) % len(_EXAMPLES)
            if self._line != _EXAMPLES[number]:
                self._line, self._line_s = _EXAMPLES[number], self.clock.now_s
                self._discs = dict.fromkeys(self._line, "mine")
            yield
        yield from wait(self.clock, 0.5)

    def prepare(self) -> Story[None]:
        if self.round.prizes:
            yield from self._explain("four_in_a_row.prize")
        if self._winning_cells(self.round.grid.turned()) and not self._winning_cells(self.round.grid):
            yield from self._explain("four_in_a_row.block")

    def _explain(self, line: str) -> Story[None]:
        if line not in self._explained:
            self._explained.add(line)
            yield from self.say(line)

    def _winning_cells(self, grid: Grid) -> list[Cell]:
        """The cells where `grid`'s own side could win at once. Only a guided child is shown them."""
        shown = self.round.guided and not (self._moving or self.round.finished)
        return [grid.landing(column) for column in grid.winning_columns()] if shown else []

    def animate(self, before: FourInARow, move: int, effort: Effort) -> Story[None]:
        self._show_round(before)
        self._moving, cell = True, before.grid.landing(move)
        disc = "theirs" if before.side else _disc_for(effort)
        x, y = _centre((move, self._rows + 0.1))
        self._tossed = disc, Flight(self.clock, (x, y)).to((x, y), 0.16, arc=14 + 14 * effort)
        yield from wait(self.clock, 0.16)
        yield from self._drop(cell, disc)
        if cell in before.prizes:
            self.show.narrator.effect("gem")
        self._jolt = Tween(self.clock, 2 + 3 * effort)
        self._jolt.to(0, 0.18)
        if before.rival and move in before.grid.turned().winning_columns():
            self._rival.feel(Mood.PUZZLED)
            self.show.particles.puffs(_centre(cell))
        self.points_plate.send(_centre(cell), self.round.points - before.points)
        yield from self._finish_turn(before)

    def _finish_turn(self, before: FourInARow) -> Story[None]:
        """Drops the alien's disc, and ends the board if it has been won or filled."""
        closed = len(self.round.done) > len(before.done)
        grid = self.round.done[-1] if closed else self.round.grid
        for cell in cells_of(grid.theirs & ~before.grid.theirs) if before.rival else ():
            self._rival.feel(Mood.HUNGRY)
            self._tossed = "theirs", Flight(self.clock, _HAND)
            self._tossed[1].to(_centre((cell[0], self._rows + 0.1)), _TOSS_S, arc=190)
            yield from wait(self.clock, _TOSS_S)
            yield from self._drop(cell, "theirs")
        yield from wait(self.clock, _BOUNCE_S)
        if closed:
            yield from self._end_board(grid)

    def _fall_s(self, cell: Cell) -> float:
        return math.sqrt(2 * _PITCH * (self._rows - cell[1]) / _GRAVITY)

    def _drop(self, cell: Cell, disc: str) -> Story[None]:
        self._tossed, self._discs[cell], self._falling = None, disc, (cell, self.clock.now_s)
        yield from wait(self.clock, self._fall_s(cell))
        self.show.narrator.effect("four-drop")

    def _end_board(self, grid: Grid) -> Story[None]:
        self._line, self._line_s = cells_of(grid.four | grid.turned().four), self.clock.now_s
        self.show.narrator.effect("four-line")
        is_beaten = bool(grid.four) and not self.scoreboard
        self._rival.feel(Mood.PUZZLED if is_beaten else Mood.HAPPY, hops=2 * (not is_beaten))
        for cell in self._line if self.scoreboard else cells_of(grid.four):
            self.show.particles.confetti(_centre(cell), 10)
        self._wins = self.round.scores
        yield from wait(self.clock, 1.5)
        if not self.round.finished:
            self._line, self._spilled_s = [], self.clock.now_s
            self.show.narrator.effect("four-spill")
            yield from wait(self.clock, _SPILL_S)

    def celebrate(self) -> Story[None]:
        yield from self._rival.shake_hands(*self.round.scores)

    def _disc_at(self, cell: Cell) -> Point:
        x, y = _centre(cell)
        y += self._jolt.value + 900 * self.clock.since(
            self._spilled_s + 0.02 * cell[0], 0.42, lambda t: t * t
        )
        if self._falling and self._falling[0] == cell:
            start_s, fall_s = self._falling[1], self._fall_s(cell)
            y -= _PITCH * (self._rows - cell[1]) * (1 - self.clock.since(start_s, fall_s, lambda t: t * t))
            y -= 20 * math.sin(math.pi * self.clock.since(start_s + fall_s, _BOUNCE_S, float))
        return x, y

    def draw(self, canvas: Canvas) -> None:
        x, y = _centre((COLUMNS // 2, (self._rows - 1) / 2))
        canvas.panel(box((x, y), _PITCH * COLUMNS, _PITCH * self._rows), "#1c1850", radius=0, edge=0)
        for cell, disc in self._discs.items():
            self._draw_disc(canvas, disc, self._disc_at(cell), _DISC)
        canvas.art(f"four_in_a_row/board-{self._rows}", (x, y + self._jolt.value), _PITCH * (COLUMNS + 0.4))
        for number, cell in enumerate(self._line):
            if zoom := self.clock.since(self._line_s + 0.11 * number, 0.25, springy):
                canvas.panel(box(_centre(cell), 100), "paper", radius=200, edge=4, zoom=zoom)
                self._draw_disc(canvas, self._discs[cell], _centre(cell), _DISC + 4, zoom=zoom)
        self._draw_hints(canvas)
        self._rival.draw(canvas)
        if self.round.tries or self.scoreboard:
            self._draw_wins(canvas)
        else:
            self._draw_choices(canvas)

    def _draw_disc(self, canvas: Canvas, disc: str, at: Point, width: float, zoom: float = 1) -> None:
        young, older = ("none", "inline") if self.manner is Manner.OLDER else ("inline", "none")
        canvas.art(f"four_in_a_row/{disc}", at, width, zoom=zoom, young=young, older=older)

    def _draw_hints(self, canvas: Canvas) -> None:
        grid, pulse = self.round.grid, 3 * self.sway(0.9)
        for spot in self.spots() if self.shows_cards else ():
            landing, top = _centre(grid.landing(spot.move)), (spot.rect.centerx, spot.rect.top - 8)
            canvas.line((spot.card_at[0], _CARD_Y + 60), top, 9, "paper")
            canvas.dots(top, landing, "paper", gap=21, radius=5)
            canvas.disc(top, 9, "paper")
            canvas.panel(box(landing, _DISC), "#1c1850", radius=200, edge=6, line="paper")
        for x, y in map(_centre, self._prizes - self._discs.keys() - {*self._winning_cells(grid.turned())}):
            canvas.art("bits/gem", (x, y + pulse), 50)
        for x, y in map(_centre, self._winning_cells(grid.turned())):
            canvas.art("four_in_a_row/danger", (x, y - 4 + pulse), 58)
        for x, y in map(_centre, self._winning_cells(grid)):
            canvas.icon("trophy", (x, y + pulse), 58, "gold")

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        landing = _centre(self.round.grid.landing(spot.move))
        if picked:
            above = _centre((spot.move, self._rows + 0.1))
            canvas.dots(above, landing, "paper", gap=21, radius=5)
            self._draw_disc(canvas, "theirs" if self.round.side else "mine", above, _DISC)
        if picked or self.picked is None:
            canvas.panel(box(landing, _DISC + 4), "", radius=200, edge=6, line="paper" if picked else "gold")

    def _draw_wins(self, canvas: Canvas) -> None:
        self._rival.draw_piles(canvas)
        for mine, wins in zip((True, False), self._wins, strict=True):
            for number in range(wins):
                canvas.icon("trophy", pile_place(number, max(self._wins), mine=mine), 52, "gold")

    def _draw_choices(self, canvas: Canvas) -> None:
        """The child may choose a rival until the first disc. The pips show each rival's strength."""
        for strength, (rival, rect) in enumerate(_CHOICES.items(), 1):
            seated = rival is self.round.rival
            canvas.panel(rect, "gold" if seated else "mist", radius=22, edge=4, lip=6)
            self._portraits[rival].draw(canvas)
            for pip in range(strength):
                self._draw_disc(canvas, "theirs", (rect.left + 94 + 23 * pip, rect.centery - 3), 24)
            if seated:
                canvas.panel(box(rect.move(4, 8).topleft, 34), "paper", edge=3)
                canvas.icon("check", rect.move(4, 8).topleft, 22)

    def draw_in_front(self, canvas: Canvas) -> None:
        if self._tossed:
            self._draw_disc(canvas, self._tossed[0], self._tossed[1].at, _DISC)


def _disc_for(effort: Effort) -> str:
    return "shining" if effort is Effort.GOOD else "mine"


GAME = FourInARowGame
