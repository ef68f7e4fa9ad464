"""Silly story on the screen: fill a comic a word at a time, and then hear it or read it back."""

import math
from datetime import date

from pygame import FRect

from roarbit.audio.speaker import Clip, read_clip
from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import smooth, springy
from roarbit.play.games.comic import PANEL_SIZE, PLACES, Fill, draw_joke, draw_panel, pictured
from roarbit.play.games.mini_game import FIELD, MiniGame, Spot
from roarbit.play.games.tally import PointsPlate
from roarbit.play.shell.controls import Button, labelled, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until, wait
from roarbit.practice import Effort, line_file, line_text
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.data import data
from roarbit.world.games.silly_story import BANGS, PANELS, REMEMBERED_FROM, STEPS, UNMARKED_FROM, SillyStory
from roarbit.world.manner import Manner
from roarbit.world.state import World

_PANEL = FRect((320, 88), PANEL_SIZE)
_TILES = [FRect(320 + 316 * at, 494, 304, 180) for at in range(3)]
_CAPTION = FRect(320, 494, 760, 176)
_FANS = {"munch": (1228, 232), "pip": (1228, 354), "bolt": (1228, 476)}
_THROW_S, _POP_S, _PAGE_S = 0.22, 0.3, 0.3
_GUEST_PITCHES = {"snout": 0.94, "stalks": 1.06, "fuzz": 1.1, "beak": 1.13, "fangs": 0.88, "tiny": 1.16}
"""Near enough to 1 that the sound stays a good model."""
_LONGEST_ASIDE_S = 1.7
"""When the comic is told, a guest's or a bang's words that last longer are only shown."""


class SillyStoryGame(MiniGame):
    rules = SillyStory
    backdrop = "library"
    card_size = (152, 162)
    moves_under_speech = True
    round: SillyStory

    def __init__(self, show: Show, player: Player, dealt: SillyStory) -> None:
        super().__init__(show, player, dealt)
        names = [name for name, comic in data("comics").items() if self.manner in comic["manners"]]
        told = len(World(player.world, date.today()).rounds("silly_story"))
        self.comic = names[told % len(names)]
        """They come in turn, so that none is met again before all the others."""
        self.fills: dict[int, Fill] = {}
        """By the number of the try."""
        self._scenes = data("comics")[self.comic]["panels"]
        self._fans = [Alien(self.clock, name, feet, 92, self.manner) for name, feet in _FANS.items()]
        self._tally = PointsPlate(self.clock, "comic/laugh")
        self._popped_s: dict[int, float] = {}
        """When each fill appears, or infinity while it is held back."""
        self._panel, self._page_s = 0, -1.0
        self._telling = self._reads_alone = self._turned = False
        self.settle()

    def settle(self) -> None:
        self._shown = self.round
        self._thrown: tuple[str, Point, float] | None = None
        self._popped_s.clear()
        self._tally.show(self.round.points)
        for fan in self._fans:
            fan.feel(Mood.CALM)
        if not self.round.finished:
            self._panel = self.round.panel

    def spots(self) -> list[Spot]:
        return [
            Spot(joke, tile, (tile.right - 86, tile.centery - 3))
            for joke, tile in zip(self.round.moves(), _TILES, strict=False)
        ]

    def _line(self, panel: int) -> str:
        return f"comics.{self.comic}.{panel + 1 if panel < PANELS else 'end'}"

    def introduce(self) -> Story[None]:
        yield from self.say("silly_story.intro")
        for fan in self._fans:
            fan.feel(Mood.WAVING, hops=4)
        yield from self.say(*["silly_story.wish"] * (self.manner is Manner.YOUNG))

    def animate(self, before: SillyStory, move: str, effort: Effort, turn: Turn) -> Story[None]:
        number, prompt, fan = len(before.jokes), turn.ask.prompt, self._fans[before.step]
        praised = turn.reply and turn.reply.praise and turn.attempt and turn.attempt.counts
        own_voice = Clip(turn.samples).levelled() if praised and turn.samples is not None else None
        self.fills[number] = Fill(move, prompt, turn.seat.player.picture(prompt), own_voice)
        self._shown, self._panel, self._popped_s[number] = before, before.panel, math.inf
        self._thrown = move, _joke_at(_TILES[before.moves().index(move)]), self.clock.now_s
        self._tally.show(before.points)
        yield from wait(self.clock, _THROW_S)
        self._pop(number)
        self.show.particles.puffs(_place_of(before.step), 4 + 4 * effort, "paper")
        wished = move in before.wishes
        for each in self._fans if wished else [fan] * before.is_fresh(move):
            each.feel(Mood.HAPPY, hops=1 + (each is fan))
        if wished or before.is_fresh(move):
            self.show.narrator.effect("comic-laugh" if wished else "comic-giggle")
        self._tally.send(fan.overhead, self.round.points - before.points)
        yield from wait(self.clock, 0.5)
        if not self.round.step:
            yield from wait(self.clock, 0.5)
            if not self.round.finished:
                self._turn_to(self.round.panel)

    def _pop(self, number: int) -> None:
        joke = self.round.jokes[number]
        self._popped_s[number] = self.clock.now_s
        self.show.narrator.effect(f"comic-{joke}" if joke in BANGS else "comic-pop")

    def _turn_to(self, panel: int) -> None:
        self._panel, self._page_s = panel, self.clock.now_s
        self.show.narrator.effect("comic-page")

    def celebrate(self) -> Story[None]:
        """After a pause, it goes on from the panel that was showing."""
        if not self._telling:
            self._telling, self._panel = True, 0
            self._hold_back(0)
            yield from self.say("silly_story.tell")
        for panel in range(self._panel, PANELS + 1):
            self._turn_to(panel)
            yield from self._present(panel)
        self.show.narrator.effect("fanfare")
        self.show.particles.confetti(FIELD.center)
        yield from wait(self.clock, 1.0)

    def _hold_back(self, panel: int) -> None:
        self._popped_s = dict.fromkeys(_tries_of(panel), math.inf)

    def _present(self, panel: int) -> Story[None]:
        """It is told, unless the child turns the page or takes over the reading."""
        self._turned = False
        for _ in self._tell(panel):
            if self._turned or self._reads_alone:
                self.show.narrator.hush()
                break
            yield
        self._popped_s.clear()
        yield from until(lambda: self._turned or not self._reads_alone)

    def _tell(self, panel: int) -> Story[None]:
        narrator = self.show.narrator
        self._hold_back(panel)
        yield
        line = line_file(self._line(panel))
        yield from narrator.play(read_clip(line) if line else None)
        for step, number in enumerate(_tries_of(panel)):
            if fill := self.fills.get(number):
                self._pop(number)
                self._fans[step].feel(Mood.CALM)
                voice = fill.own_voice or narrator.model(self.player, fill.prompt)
                if voice and (not step or voice.seconds <= _LONGEST_ASIDE_S):
                    yield from narrator.play(voice.pitched(_GUEST_PITCHES.get(fill.joke, 1)))
                else:
                    yield from wait(self.clock, 0.7 if step else 1.5)
        narrator.effect("comic-laugh" if panel == PANELS else "comic-giggle")
        for fan in self._fans:
            fan.feel(Mood.HAPPY, hops=2)
        yield from wait(self.clock, 0.2)

    def buttons(self) -> list[Button]:
        if not self._telling:
            return []
        buttons = [round_button("next", (1182, 630), self._turn_page, fill="go", first=True)]
        if self.manner is Manner.OLDER:
            label, icon = ("Listen", "sound") if self._reads_alone else ("I'll read", "book")
            buttons.append(labelled(label, FRect(1094, 502, 176, 68), self._swap_reader, icon=icon))
        return buttons

    def _turn_page(self) -> None:
        self._turned = True

    def _swap_reader(self) -> None:
        self._reads_alone = not self._reads_alone

    def draw(self, canvas: Canvas) -> None:
        self._draw_pages(canvas)
        if self._panel == PANELS:
            self._draw_whole_page(canvas)
        else:
            fills = [(self.fills.get(number), self._zoom(number)) for number in _tries_of(self._panel)]
            rect = _PANEL.move(60 * (1 - self.clock.since(self._page_s, _PAGE_S, springy)), 0)
            canvas.panel(rect.inflate(12, 12), "paper", radius=12, edge=0)
            draw_panel(canvas, rect, self._scenes[self._panel], fills, sway=self.sway(0.9))
        for fan in self._fans:
            fan.draw(canvas)
        if self._telling:
            self._draw_caption(canvas)
        else:
            self._draw_choices(canvas)

    def _zoom(self, number: int) -> float:
        if number >= len(self.round.jokes):
            return 0
        return self.clock.since(self._popped_s.get(number, -math.inf), _POP_S, springy)

    def _draw_pages(self, canvas: Canvas) -> None:
        """The panel's line while it is being filled, and a dot for each panel."""
        if not self._telling:
            canvas.panel(FRect(314, 18, 690, 60), "#fff3c4", radius=12, edge=3)
            canvas.text(line_text(self._line(self._panel)), (659, 48), 25, fit=(664, 54))
        for panel in range(PANELS):
            done = panel <= self._panel
            canvas.disc((1116 + 26 * panel, 112), 9 if done else 4, "gold" if done else "mist")

    def _draw_choices(self, canvas: Canvas) -> None:
        shown = self._shown
        for joke, tile in zip(shown.moves(), _TILES, strict=False):
            if self._thrown and joke != self._thrown[0]:
                continue
            canvas.panel(tile, "mist", radius=26, edge=4, lip=7)
            at = _joke_at(tile) if self.hung else tile.center
            draw_joke(canvas, joke, at, _icon_size(joke, 124 if self.hung else 150), sway=self.sway(1.1))
            if shown.difficulty < UNMARKED_FROM and shown.is_fresh(joke):
                canvas.art("bits/spark", (tile.left + 24, tile.top + 24), 34, ink="accent")
        for step, (fan, wish) in enumerate(zip(self._fans, shown.wishes, strict=True)):
            if step >= shown.step:
                at, now = (1136, fan.home[1] - 50), step == shown.step
                canvas.disc((at[0] + 52, at[1] - 22), 6, "paper")
                canvas.panel(box(at, 92), "paper", radius=36, edge=6 * now, line="gold")
                if shown.step and shown.difficulty >= REMEMBERED_FROM:
                    canvas.icon("question", at, 48, "calm")
                else:
                    draw_joke(canvas, wish, (at[0], at[1] + 2), _icon_size(wish, 76))

    def _draw_caption(self, canvas: Canvas) -> None:
        canvas.panel(_CAPTION, "#fff3c4", radius=14, edge=4)
        words, first = line_text(self._line(self._panel)), self._panel * len(STEPS)
        if (fill := self.fills.get(first)) and self._zoom(first):
            words += f' "{fill.prompt.text}"'
        canvas.text(words, _CAPTION.center, 38, fit=(720, 156))

    def _draw_whole_page(self, canvas: Canvas) -> None:
        """The panels come one at a time, so that no frame has to render them all."""
        canvas.panel(_PANEL.inflate(12, 12), "paper", radius=12, edge=0)
        for panel, scene in enumerate(self._scenes):
            if self.clock.now_s >= self._page_s + 0.1 * panel:
                rect = FRect(_PANEL.left + 255 * (panel % 3), _PANEL.top + 132 * (panel // 3), 250, 128)
                draw_panel(canvas, rect, scene, [(self.fills.get(each), 1) for each in _tries_of(panel)])
        ending = data("comics")[self.comic]["end"]
        for number, word in enumerate(ending):
            x = _PANEL.centerx + 140 * (number - (len(ending) - 1) / 2)
            zoom = self.clock.since(self._page_s + 0.7 + 0.3 * number, _POP_S, springy)
            canvas.picture(pictured(word), (x, 416 + 4 * self.sway(0.8, number / 3)), 132, zoom=zoom)

    def draw_in_front(self, canvas: Canvas) -> None:
        if self._thrown:
            joke, start, start_s = self._thrown
            if (share := self.clock.since(start_s, _THROW_S, smooth)) < 1:
                draw_joke(
                    canvas,
                    joke,
                    between(start, _place_of(self._shown.step), share, arc=90),
                    _icon_size(joke, 124),
                )
        self._tally.draw(canvas)


def _tries_of(panel: int) -> range:
    return range(panel * len(STEPS), (panel + 1) * len(STEPS))


def _joke_at(tile: FRect) -> Point:
    return tile.left + 74, tile.centery


def _place_of(step: int) -> Point:
    return _PANEL.left + PLACES[step][0], _PANEL.top + PLACES[step][1]


def _icon_size(joke: str, room: float) -> float:
    """A gag spreads beyond its thing."""
    return room * 0.64 if joke in STEPS[0] else room


GAME = SillyStoryGame
