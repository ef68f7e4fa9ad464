"""Tower on the screen: tap where to aim or where to build, and the try throws the ball or earns the block."""

from collections import deque
from dataclasses import replace

from pygame import FRect, Vector2

from roarbit.play.draw.blocks import draw_block, draw_island
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Flight, Tween, accelerating, springy
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.games.scoreboard import SIDE_COLOURS
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Effort
from roarbit.turns.player import Player
from roarbit.world.games import forts
from roarbit.world.games.building import COLUMN, REACH, Site
from roarbit.world.games.forts import CELL, Cell
from roarbit.world.games.physics import STEP_S, Brick, Material, Simulation
from roarbit.world.games.tower import FORT_GEM, SKY_GEM, Tower
from roarbit.world.manner import Manner

_GROUND_AT = (790, 628)
_BALLS = {Effort.TRIED: ("#b48cff", 46), Effort.NEARER: ("#5fc9ff", 52), Effort.GOOD: ("gold", 60)}
"""The ball's colour and width for each effort."""
_PULL, _PULL_S = 70, 0.2
_PLAYBACK, _LATE_PLAYBACK, _LATE_FROM_STEP = 1.3, 2.4, 85
"""The physics is played this much faster than real time, and the last of the rubble faster still."""
_CRASH_SLOWING = 70
_CLIMBER = 62
_HANGS_BY = 44
_IN_VIEW = 390
"""The view rises with a tower that is taller than this."""


def _on_stage(x: float, y: float) -> Point:
    return _GROUND_AT[0] + x, _GROUND_AT[1] - y


def _hover_height(site: Site) -> float:
    return max(site.height, 120) + site.to_come[0].height + _HANGS_BY + 40


_SLING_AT = _on_stage(*forts.SLING)


class TowerGame(MiniGame):
    rules = Tower
    backdrop = "heights"
    hangs_cards = False
    round: Tower

    def __init__(self, show: Show, player: Player, dealt: Tower) -> None:
        super().__init__(show, player, dealt)
        self._saucer = Flight(self.clock, _on_stage(0, 900))
        self._climber = Flight(self.clock, _on_stage(0, 0))
        self._pull, self._view = Tween(self.clock), Tween(self.clock)
        self._trail: deque[Point] = deque(maxlen=9)
        self._ball: Point | None = None
        self._effort = Effort.TRIED
        self._pointing: Cell | None = None
        self._risen_s = self._shaken_s = self._glued_s = -9.0
        self._celebrated_s: float | None = None
        self._building_explained = True
        self.settle()

    def _show_round(self, round_: Tower) -> None:
        self._shown = round_
        self._blocks = round_.fort.blocks if round_.shots else round_.site.blocks
        self._gems = list(round_.site.gems)
        self._loaded = not round_.finished
        """Whether the sling or the saucer holds what the next try sends."""
        self.points_plate.show(round_.points)

    def settle(self) -> None:
        self._show_round(self.round)
        self._ball = self._pointing = None
        self._trail.clear()
        self._pull.to(0, 0.1)
        if not self.round.shots:
            self._view.to(max(0, self.round.site.height - _IN_VIEW), 0.5)
            self._climb()

    def _climb(self) -> None:
        top = max(self._blocks, key=lambda block: block.top, default=None)
        perch = _on_stage(*top.peak) if top else _on_stage(0, 0)
        if perch != self._climber.target:
            self._climber.to(perch, 0.35, arc=50)

    def spots(self) -> list[Spot]:
        if self.round.shots:
            middles = {
                cell: _on_stage(cell[0] * CELL, (cell[1] + 0.5) * CELL) for cell in self.round.fort.aims
            }
            spots = [Spot(cell, box(at, CELL), at) for cell, at in middles.items()]
        else:
            middles_x = {column: _on_stage(column * COLUMN, 0)[0] for column in self.round.site.columns}
            spots = [Spot(column, box((x, 385), COLUMN, 570), (x, 200)) for column, x in middles_x.items()]
        return spots

    def introduce(self) -> Story[None]:
        self._building_explained = False
        yield from together(self.say("tower.intro"), self._show_aiming())

    def _show_aiming(self) -> Story[None]:
        for cell in list(self.round.fort.aims)[1::4][:3]:
            self._pointing = cell
            yield from wait(self.clock, 0.9)
        self._pointing = None

    def animate(self, before: Tower, move: Cell | int, effort: Effort) -> Story[None]:
        self._show_round(before)
        self._effort = effort
        if isinstance(move, int):
            yield from self._build(before, move, effort)
        else:
            yield from self._shoot(before, effort)

    def _shoot(self, before: Tower, effort: Effort) -> Story[None]:
        narrator, after = self.show.narrator, self.round
        narrator.effect("tower-stretch")
        self._pull.to(1, _PULL_S)
        self.points_plate.send(_SLING_AT, effort)
        yield from wait(self.clock, _PULL_S + 0.05)
        narrator.effect("tower-throw")
        self._pull.to(0, 0.08)
        self._loaded = False
        yield from self._play_tumble(Simulation(forts.GROUND, before.fort.blocks, after.ball))
        if self._ball:
            self.show.particles.puffs(self._ball, 5)
        self._ball = None
        self._trail.clear()
        if after.forts_done != before.forts_done or not after.shots:
            yield from self._next_island()

    def _play_tumble(self, tumble: Simulation) -> Story[None]:
        """Plays the physics step by step. With reduced motion, only its end is shown."""
        due_s, gone, crashed, last = self.clock.now_s, 0, False, tumble.ball
        for step, _ in enumerate(tumble.steps(), 1):
            ball = tumble.ball
            if ball and last and not crashed and (ball[1] - last[1]).length > _CRASH_SLOWING:
                crashed, self._shaken_s = True, self.clock.now_s
                self.show.narrator.effect("tower-crash")
                self.show.particles.puffs(_on_stage(*ball[0]), 6)
            last = ball
            due_s += STEP_S / (_PLAYBACK if step < _LATE_FROM_STEP else _LATE_PLAYBACK)
            while not self.clock.reduced_motion and self.clock.now_s < due_s:
                self._blocks, self._ball = tumble.blocks, ball and _on_stage(*ball[0])
                self._trail.extend(filter(None, [self._ball]))
                gone += self._show_removed(tumble.gone[gone:])
                yield
        self._blocks = tumble.blocks
        self._show_removed(tumble.gone[gone:])
        yield from wait(self.clock, 0.7 * self.clock.reduced_motion)

    def _show_removed(self, blocks: list[Brick]) -> int:
        narrator, particles = self.show.narrator, self.show.particles
        for block in blocks:
            at = _on_stage(block.x, block.y)
            if block.stuff is Material.GEM:
                narrator.effect("tower-gem")
                self.points_plate.send(at, FORT_GEM)
            elif block.stuff is Material.POPPER:
                narrator.effect("tower-boom")
                particles.confetti(at, 24)
                self._shaken_s = self.clock.now_s
            elif block.stuff is Material.HOUSE:
                narrator.effect("tower-fall")
            else:
                particles.puffs(at, 3, "#ffe2b0")
        return len(blocks)

    def _next_island(self) -> Story[None]:
        if not any(block.stuff is Material.GEM for block in self._blocks):
            self.show.particles.confetti(_on_stage(150, 250), 30)
        yield from wait(self.clock, 0.2)
        self.show.narrator.effect("whoosh")
        self.settle()
        self._risen_s = self.clock.now_s
        yield from wait(self.clock, 0.2)
        if not self.round.shots and not self._building_explained:
            yield from self.say("tower.build")

    def _build(self, before: Tower, column: int, effort: Effort) -> Story[None]:
        site, narrator = before.site, self.show.narrator
        block = site.lowered(column, effort)
        hanging_y = _hover_height(site) - _HANGS_BY - block.height / 2
        self._loaded, began_s = False, self.clock.now_s
        x, y = self._climber.target
        self._climber.to((x, min(y, _on_stage(0, block.top)[1])), 0.45, arc=110)
        while (share := self.clock.since(began_s, 0.28, accelerating)) < 1:
            self._blocks = (*site.blocks, replace(block, y=hanging_y + (block.y - hanging_y) * share))
            yield
        narrator.effect("tower-land")
        self._shaken_s = self.clock.now_s
        for side in (-1, 1):
            self.show.particles.puffs(
                _on_stage(block.x + side * block.width / 2, block.y - block.height / 2), 3
            )
        yield from self._play_tumble(Simulation(site.ground, (*site.blocks, block)))
        self._blocks = self.round.site.blocks
        self.points_plate.send(_on_stage(block.x, block.y), effort)
        if effort is Effort.GOOD:
            narrator.effect("clank")
            self._glued_s = self.clock.now_s
        for gem in [gem for gem in site.gems if gem not in self.round.site.gems]:
            x, y = _on_stage(*gem)
            self._climber.to((x, y + _CLIMBER / 2), 0.3, arc=40)
            yield from wait(self.clock, 0.3)
            narrator.effect("tower-gem")
            self._gems.remove(gem)
            self.points_plate.send((x, y), SKY_GEM)

    def celebrate(self) -> Story[None]:
        self._celebrated_s = self.clock.now_s
        self._saucer.to(_on_stage(300, 900), 0.8)
        self.points_plate.show(self.round.won)
        self.points_plate.send(self._climber.target, self.round.points - self.round.won)
        self.show.narrator.effect("fanfare")
        self.show.particles.confetti(self._climber.target)
        yield from self.say("tower.done")
        yield from wait(self.clock, 0.5)

    def draw(self, canvas: Canvas) -> None:
        shake = 1 - self.clock.since(self._shaken_s, 0.25)
        drop = 520 * (1 - self.clock.since(self._risen_s, 0.5, springy)) + 5 * shake * self.clock.wave(0.09)
        drop += self._view.value
        left, right = forts.GROUND if self._shown.shots else self._shown.site.ground
        draw_island(canvas, _on_stage((left + right) / 2, -drop), round(right - left))
        for block in self._blocks:
            draw_block(canvas, block, _on_stage(block.x, block.y - drop))
        if self._shown.shots:
            self._draw_sling(canvas)
        else:
            self._draw_site(canvas, drop)

    def _draw_sling(self, canvas: Canvas) -> None:
        x, y = _SLING_AT
        draw_island(canvas, (x, _GROUND_AT[1]), 150)
        aim = self._pointing or (self.picked if isinstance(self.picked, tuple) else None)
        if aim and self._loaded:
            self._draw_aim(canvas, aim)
        speed = Vector2(self.round.ball.velocity if self.round.ball else (1, 0)).normalize()
        pull = _PULL * self._pull.value
        pouch = (x - speed.x * pull, y + speed.y * pull + 2 * self.sway(2))
        canvas.line((x + 36, y - 6), pouch, 7, "ink")
        canvas.art("tower/sling", (x, y + 66), 108)
        paint, width = _BALLS[self._effort if pull or self._ball else Effort.TRIED]
        if self.scoreboard:
            paint = SIDE_COLOURS[self._shown.side]
        if self._loaded:
            canvas.art("tower/ball", pouch, width, squash=0.15 * self._pull.value, paint=paint)
        canvas.line((x - 36, y - 6), (pouch[0] - 18 * self._loaded, pouch[1] + 6), 7, "ink")
        for age, at in enumerate(self._trail if self._effort else ()):
            canvas.disc(at, (3 + age) * self._effort, "warm" if self._effort is Effort.GOOD else "paper")
        if self._ball:
            canvas.art("tower/ball", self._ball, width, angle=-round(self._ball[0] / 15) * 20, paint=paint)

    def _draw_aim(self, canvas: Canvas, cell: Cell) -> None:
        fort = self.round.fort
        ball, target = fort.ball_for(cell, Effort.TRIED), fort.aims[cell]
        seconds = (target[0] - ball.start[0]) / ball.velocity[0]
        for dot in range(2, 16):
            at = _on_stage(*ball.at(seconds * dot / 16))
            canvas.disc(at, 7, "ink")
            canvas.disc(at, 4.5, "paper")
        x, y = _on_stage(*target)
        canvas.art("tower/aim", (x, y), 84)
        if self._pointing:
            canvas.art("bits/pointer", (x + 8, y + 46), 64)

    def _draw_site(self, canvas: Canvas, drop: float) -> None:
        site = self._shown.site
        if (shine := self.clock.since(self._glued_s, 0.4)) < 1:
            for block in self._blocks:
                canvas.art("bits/spark", _on_stage(block.x, block.y - drop), 50, zoom=1 - shine, ink="paper")
        x, y = self._climber.at
        cheering = self._celebrated_s is not None
        if self._celebrated_s is not None:
            canvas.art(
                "tower/flag",
                (x + 52, y + drop - 52),
                80,
                zoom=self.clock.since(self._celebrated_s, 0.4, springy),
            )
        hop = 26 * abs(self.clock.wave(0.8)) if cheering else 3 * abs(self.sway(1.6))
        canvas.art("rover/found", (x, y + drop - _CLIMBER * 0.54 - hop), _CLIMBER, skin="#8fdc45")
        if self._loaded:
            column = self.picked if isinstance(self.picked, int) else None
            block = site.to_come[0]
            x = self._saucer.target[0] if column is None else _on_stage(column * COLUMN, 0)[0]
            if (hover := (x, _on_stage(0, _hover_height(site))[1])) != self._saucer.target:
                self._saucer.to(hover, 0.35)
            x, y = self._saucer.at[0], self._saucer.at[1] + drop
            if column is not None:
                ghost = site.lowered(column)
                landing = _on_stage(ghost.x, ghost.y - 8 - drop)
                canvas.dots((x, y + 50), landing, "paper", radius=4)
                draw_block(canvas, ghost, landing, alpha=0.55)
            draw_block(canvas, block, (x + 3 * self.sway(2.2), y + _HANGS_BY + block.height / 2))
        x, y = self._saucer.at
        canvas.art("bits/saucer", (x, y + drop), 132, angle=3 * self.sway(2.2))
        for number, gem in enumerate(self._gems):
            at = _on_stage(gem[0], gem[1] - drop)
            canvas.panel(box(at, 1.6 * REACH), "paper", radius=REACH, edge=0, alpha=0.22)
            canvas.art("bits/gem", at, 58, angle=8 * self.sway(2.4, number / 3))

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        if self.picked is not None:
            return
        if isinstance(spot.move, int):
            canvas.panel(spot.rect.inflate(-12, 0), "paper", radius=20, edge=0, alpha=0.1)
            canvas.art(
                "tower/down", (spot.rect.centerx, _GROUND_AT[1] + 14 + 4 * self.sway(1.2)), 34, angle=180
            )
        else:
            at = _on_stage(*self.round.fort.aims[spot.move])
            canvas.art("tower/aim", at, 30, alpha=0.75 + 0.25 * self.sway(1.2))

    def draw_in_front(self, canvas: Canvas) -> None:
        """Draws the balls or the blocks that are still to come."""
        shown = self._shown
        if shown.shots:
            canvas.panel(FRect(322, 26, 22 + 36 * shown.shots, 56), "night", edge=0, alpha=0.7)
            for at in range(shown.shots):
                canvas.art("tower/ball", (351 + 36 * at, 54), 32, paint=_BALLS[Effort.TRIED][0])
        elif later := shown.site.to_come[1:]:
            canvas.panel(FRect(322, 26, 108, 26 + 34 * len(later)), "night", edge=0, alpha=0.7)
            for at, block in enumerate(later):
                small = box((376, 56 + 34 * at), block.width * 0.36, block.height * 0.36)
                canvas.panel(small, "#e3c9a8", radius=3, edge=0)
        if self.manner is Manner.OLDER and not (shown.shots or self.scoreboard):
            height = max((block.top for block in shown.site.blocks), default=0)
            canvas.text(f"{height / 10:.1f} m", (1085, 112), 28, "paper", plate="night")


GAME = TowerGame
