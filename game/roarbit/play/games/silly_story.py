"""Silly story on the screen: choose the word for each page, make it sillier, and then tell the story."""

import math

from pygame import FRect

from roarbit.audio.speaker import Clip
from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, between, box
from roarbit.play.draw.motion import smooth, springy
from roarbit.play.games.comic import (
    BLOB,
    GAP_AT,
    PAGE_SIZE,
    GapWord,
    draw_page,
    draw_with_gags,
    picture_or_blob,
)
from roarbit.play.games.mini_game import FIELD, MiniGame, Spot
from roarbit.play.shell.controls import Button, round_button
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, until, wait
from roarbit.practice import Effort, line_text
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player
from roarbit.world.comics import Comic
from roarbit.world.games.silly_story import GAGS, PAGES, REMEMBERED_FROM, UNMARKED_FROM, SillyStory

_PAGE = FRect((320, 92), PAGE_SIZE)
_GAP = (_PAGE.left + GAP_AT[0], _PAGE.top + GAP_AT[1])
_TILES = [FRect(320 + 316 * at, 496, 304, 172) for at in range(3)]
_CAPTION, _TO_READ = FRect(314, 18, 684, 62), FRect(320, 496, 760, 172)
_AUDIENCE_AT, _WISH_AT = (1184, 480), (1184, 200)
_THROW_S, _POP_S, _TURN_S = 0.22, 0.35, 0.3


class SillyStoryGame(MiniGame):
    rules = SillyStory
    backdrop = "library"
    card_size = (152, 156)
    round: SillyStory

    def __init__(self, show: Show, player: Player, dealt: SillyStory) -> None:
        super().__init__(show, player, dealt)
        self.comic = Comic.after(len(player.world_today.rounds("silly_story")), self.manner)
        self.fills: dict[int, GapWord] = {}
        """The word that fills each page's gap, by page number."""
        self._audience = Alien(self.clock, "munch", _AUDIENCE_AT, 160, self.manner)
        self._page, self._turned_s, self._popped_s = 0, -1.0, -math.inf
        self._retelling = self._wants_it_read = False
        self._explains_gags = False
        self.settle()

    def settle(self) -> None:
        self._shown = self.round
        self._thrown: tuple[str, Point, float] | None = None
        self.points_plate.show(self.round.points)
        self._audience.feel(Mood.CALM)
        if not self.round.finished:
            self._page = self.round.page

    def spots(self) -> list[Spot]:
        return [
            Spot(joke, tile, (tile.right - 86, tile.centery - 3))
            for joke, tile in zip(self.round.moves(), _TILES, strict=False)
        ]

    def introduce(self) -> Story[None]:
        self._explains_gags = True
        yield from self.say("silly_story.intro")

    def prepare(self) -> Story[None]:
        if self._explains_gags and self.round.step:
            self._explains_gags = False
            self._audience.feel(Mood.WAVING, hops=3)
            yield from self.say("silly_story.gag")

    def hear(self, before: SillyStory, turn: Turn) -> None:
        if not before.step:
            praised = turn.reply and turn.reply.praise and turn.attempt and turn.attempt.counts
            own_voice = Clip(turn.samples).levelled() if praised and turn.samples is not None else None
            prompt = turn.ask.prompt
            self.fills[before.page] = GapWord(prompt, turn.seat.player.picture(prompt), own_voice)

    def animate(self, before: SillyStory, move: str, effort: Effort) -> Story[None]:
        narrator = self.show.narrator
        self._shown, self._page = before, before.page
        self._thrown = move, _joke_at(_TILES[before.moves().index(move)]), self.clock.now_s
        self.points_plate.show(before.points)
        yield from wait(self.clock, _THROW_S)
        self._shown, self._popped_s = self.round, self.clock.now_s
        narrator.effect("comic-pop" if before.step else f"comic-{move}")
        self.show.particles.puffs(_GAP, 4 + 4 * effort, "paper")
        self.points_plate.send(self._audience.overhead, self.round.points - before.points)
        if move in before.wishes:
            narrator.effect("comic-laugh")
        self._audience.feel(Mood.HAPPY, hops=2 * (move in before.wishes) + before.is_fresh(move))
        yield from wait(self.clock, 0.4)
        if not before.step:
            yield from until(lambda: not self.answering)
            yield from self._read(before.page)
        elif not self.round.step:
            yield from wait(self.clock, 1.0)
            self._turn_to(self.round.page % PAGES)

    def _read(self, page: int) -> Story[None]:
        narrator = self.show.narrator
        if page == PAGES:
            yield from narrator.say(self.comic.last_line)
        else:
            fill = self.fills[page]
            yield from narrator.say(self.comic.line(page, fill.prompt))
            yield from narrator.play(fill.own_voice or narrator.model(self.player, fill.prompt))
        narrator.effect("comic-giggle")
        self._audience.feel(Mood.HAPPY, hops=1)

    def _turn_to(self, page: int) -> None:
        self._page, self._turned_s, self._wants_it_read = page, self.clock.now_s, False
        self.show.narrator.effect("comic-page")

    def celebrate(self) -> Story[None]:
        """The child retells the story, unrecorded. After a pause it goes on from the same page."""
        if not self._retelling:
            self._retelling, self._page = True, 0
            yield from self.say("silly_story.tell")
        while self._page < PAGES:
            self._audience.feel(Mood.CALM)
            if self._wants_it_read:
                self._wants_it_read = False
                yield from self._read_while_open(self._page)
            yield
        self.show.particles.confetti(FIELD.center)
        yield from self._read(PAGES)
        self.show.narrator.effect("fanfare")
        yield from wait(self.clock, 1.5)

    def _read_while_open(self, page: int) -> Story[None]:
        for _ in self._read(page):
            if self._page != page:
                return
            yield

    def buttons(self) -> list[Button]:
        if not self._retelling or self._page == PAGES:
            return []

        def turn() -> None:
            self.show.narrator.hush()
            self._turn_to(self._page + 1)

        return [
            round_button("next", (1184, 580), turn, fill="go", size=120, first=True),
            round_button("sound", (156, 300), lambda: setattr(self, "_wants_it_read", True), size=120),
        ]

    def _fill_of(self, page: int) -> GapWord | None:
        is_said = (page, 0) < (self._shown.page, self._shown.step)
        return self.fills.get(page) if is_said else None

    def draw(self, canvas: Canvas) -> None:
        self._audience.draw(canvas)
        if self._page == PAGES:
            return self._draw_ending(canvas)
        page, fill, gags = self._page, self._fill_of(self._page), self._shown.gags_on(self._page)
        rect = _PAGE.move(60 * (1 - self.clock.since(self._turned_s, _TURN_S, springy)), 0)
        canvas.panel(rect.inflate(12, 12), "paper", radius=12, edge=0)
        zoom = 0.5 + 0.5 * self.clock.since(self._popped_s, _POP_S, springy)
        draw_page(canvas, rect, self.comic.scene(page), fill, gags, zoom=zoom, sway=self.sway(0.9))
        for each in range(PAGES):
            canvas.disc((_PAGE.left + 26 + 22 * each, _PAGE.top + 24), 8, "ink")
            canvas.disc((_PAGE.left + 26 + 22 * each, _PAGE.top + 24), 6, "gold" if each <= page else "paper")
        if fill:
            self._draw_words(canvas, self.comic.sentence(page, fill.prompt, gags))
        if not (self._retelling or self._thrown):
            self._draw_choices(canvas)
        return None

    def _draw_words(self, canvas: Canvas, words: str) -> None:
        rect, size = (_TO_READ, 40) if self._retelling else (_CAPTION, 26)
        canvas.panel(rect, "#fff3c4", radius=14, edge=4)
        canvas.text(words, rect.center, size, fit=(rect.width - 30, rect.height - 10))

    def _draw_choices(self, canvas: Canvas) -> None:
        shown = self._shown
        for joke, tile in zip(shown.moves(), _TILES, strict=False):
            canvas.panel(tile, "mist", radius=26, edge=4, lip=7)
            at = _joke_at(tile) if self.shows_cards else tile.center
            _draw_joke(canvas, joke, at, 124 if self.shows_cards else 150, self.sway(1.1))
            if shown.difficulty < UNMARKED_FROM and shown.is_fresh(joke):
                canvas.art("bits/gem", (tile.left + 24, tile.top + 24), 32)
        if shown.finished or not (shown.step or shown.difficulty >= REMEMBERED_FROM):
            return
        x, y = _WISH_AT
        canvas.disc((x - 10, y + 86), 9, "paper")
        canvas.panel(box(_WISH_AT, 164, 140), "paper", radius=54, edge=4)
        if not shown.step:
            for number, wish in enumerate(shown.wishes):
                _draw_joke(canvas, wish, (x - 36 + 72 * number, y), 70, 0)
        elif shown.difficulty >= REMEMBERED_FROM:
            canvas.icon("question", _WISH_AT, 70, "calm")
        else:
            _draw_joke(canvas, shown.wishes[shown.step - 1], _WISH_AT, 120, 0)

    def _draw_ending(self, canvas: Canvas) -> None:
        """The pages come one at a time, so that no frame has to render them all."""
        canvas.panel(_PAGE.inflate(12, 12), "paper", radius=12, edge=0)
        for page, fill in self.fills.items():
            if self.clock.now_s >= self._turned_s + 0.1 * page:
                rect = FRect(_PAGE.left + 255 * (page % 3), _PAGE.top + 132 * (page // 3), 250, 128)
                draw_page(canvas, rect, self.comic.scene(page), fill, self.round.gags_on(page))
        ending = self.comic.last_pictures
        for number, word in enumerate(ending):
            x = _PAGE.centerx + 140 * (number - (len(ending) - 1) / 2)
            zoom = self.clock.since(self._turned_s + 0.7 + 0.3 * number, _POP_S, springy)
            canvas.picture(picture_or_blob(word), (x, 420 + 4 * self.sway(0.8, number / 3)), 126, zoom=zoom)
        self._draw_words(canvas, line_text(self.comic.last_line))

    def draw_in_front(self, canvas: Canvas) -> None:
        if not self._thrown:
            return
        joke, start, start_s = self._thrown
        if (share := self.clock.since(start_s, _THROW_S, smooth)) < 1:
            _draw_joke(canvas, joke, between(start, _GAP, share, arc=90), 124, 0)
        elif joke not in GAGS:
            burst = self.clock.since(self._popped_s, 0.6)
            canvas.art(f"comic/{joke}", _GAP, 260, zoom=1 + 0.3 * burst, alpha=1 - burst)


def _joke_at(tile: FRect) -> Point:
    return tile.left + 74, tile.centery


def _draw_joke(canvas: Canvas, joke: str, at: Point, room: float, sway: float) -> None:
    """A gag is drawn smaller than `room`, because it spreads beyond the blob that wears it."""
    if joke in GAGS:
        draw_with_gags(canvas, BLOB, [joke], at, room * 0.64, 1, sway)
    else:
        canvas.art(f"comic/{joke}", at, room)


GAME = SillyStoryGame
