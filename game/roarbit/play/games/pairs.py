"""Pairs on the screen: tap any card, and the try turns it over."""

from pygame import FRect

from roarbit.play.draw.alien import Mood
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import Flight, Tween
from roarbit.play.games.mini_game import MiniGame, Spot
from roarbit.play.games.opponent import SEAT, Opponent, pile_place
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, wait
from roarbit.practice import Effort
from roarbit.turns.player import Player
from roarbit.world.games.pairs import GEMS_PER_PAIR, HATS_FROM, SWAPS_FROM, CardTable, Face, Pairs
from roarbit.world.manner import Manner
from roarbit_scoring.phonetics.sounds import teaching_of

CREATURES = ("sun", "moon", "cloud", "ghost", "fish", "snail", "cactus", "jellyfish", "mushroom", "bat")
_TABLE = FRect(334, 108, 732, 560)
_DECK = (SEAT[0] - 40, SEAT[1] - 110)
_FLIP_S, _REACH_S, _LOOK_S, _TAKE_S = 0.26, 0.24, 0.85, 0.4
_FLIP_STEPS = 5
"""A turning card is drawn at only so many widths, each of which is rendered once."""


class PairsGame(MiniGame):
    rules = Pairs
    backdrop = "parlour"
    hangs_cards = False
    round: Pairs

    def __init__(self, show: Show, player: Player, dealt: Pairs) -> None:
        super().__init__(show, player, dealt)
        crew = teaching_of(player.sound).crew
        self._rival = Opponent(self, "wanda" if "toto" in crew else "toto")
        self._hand = Flight(self.clock, _DECK)
        self._reaching = self._celebrating = False
        self._linked: tuple[int, int] | None = None
        """Two cards that are shown joined: a pair in the introduction, or those that change places."""
        self._explained = {"pairs.find"}
        if dealt.difficulty != SWAPS_FROM:
            self._explained.add("pairs.swap")
        if dealt.difficulty != HATS_FROM:
            self._explained.add("pairs.alike")
        self._show_round(dealt)

    def _show_round(self, round_: Pairs) -> None:
        self._lay_out(round_.table, up=round_.up, peek=round_.peek)
        self._hinted = round_.hinted
        self._piles = {True: round_.piles[0], False: round_.piles[1]}
        self.points_plate.show(round_.points)

    def _lay_out(self, table: CardTable, *, up: int | None = None, peek: int | None = None) -> None:
        count = len(table.faces)
        self._columns = 5 if count > 16 else 4
        self._pitch = (_TABLE.width / self._columns, _TABLE.height / (count // self._columns))
        self._size = (self._pitch[0] - 12, self._pitch[1] - 10)
        self._faces, self._peek = table.faces, peek
        self._places = {card: Flight(self.clock, self._centre(card)) for card in sorted(table.left)}
        self._turned = {card: Tween(self.clock, card in (up, peek)) for card in table.left}
        self._sizes = {card: Tween(self.clock, 1) for card in table.left}

    def _centre(self, card: int) -> Point:
        row, column = divmod(card, self._columns)
        return _TABLE.left + self._pitch[0] * (column + 0.5), _TABLE.top + self._pitch[1] * (row + 0.5)

    def settle(self) -> None:
        self._show_round(self.round)
        self._reaching, self._linked = False, None
        self._rival.feel(Mood.CALM if self.round.peek is None else Mood.ASLEEP)

    def spots(self) -> list[Spot]:
        centres = {card: self._centre(card) for card in self.round.moves()}
        return [Spot(card, box(at, *self._size), at) for card, at in centres.items()]

    def introduce(self) -> Story[None]:
        self._explained.discard("pairs.find")
        mates = self._linked = 0, self.round.table.mate(0)
        self._flip(*mates)
        yield from self.say("pairs.intro")
        self._linked = None
        self._flip(*mates, up=False)
        yield from wait(self.clock, _FLIP_S)

    def prepare(self) -> Story[None]:
        yield from self._explain("pairs.alike" if self.round.up is None else "pairs.find")

    def _explain(self, line: str) -> Story[None]:
        if line not in self._explained:
            self._explained.add(line)
            yield from self.say(line)

    def _flip(self, *cards: int, up: bool = True) -> None:
        self.show.narrator.effect("pairs-flip")
        for card in cards:
            self._turned[card].to(up, _FLIP_S)

    def animate(self, before: Pairs, move: int, effort: Effort) -> Story[None]:
        after = self.round
        self._show_round(before)
        self._hinted = []
        self._rival.feel(Mood.CALM)
        if before.peek is not None:
            self._turned[before.peek].to(0, _FLIP_S)
        self._flip(move)
        self.points_plate.send(self._centre(move), effort)
        yield from wait(self.clock, _FLIP_S)
        self._peek = after.peek
        if before.up is None:
            if after.peek is not None:
                self._rival.feel(Mood.ASLEEP)
                self._flip(after.peek)
                yield from wait(self.clock, _FLIP_S)
            return
        yield from self._compare(before.up, move, mine=not before.side)
        if after.answer:
            yield from self._rival_turn(*after.answer)
        if after.swapped:
            yield from self._swap(*after.swapped)
        if not self._places and not after.finished:
            yield from self._deal()

    def _compare(self, *cards: int, mine: bool) -> Story[None]:
        """A pair jumps to its finder's pile. Two cards that differ stay up long enough to be learnt."""
        face, other = (self._faces[card] for card in cards)
        if face != other:
            yield from wait(self.clock, _LOOK_S)
            self._flip(*cards, up=False)
            return
        self.show.narrator.effect("pairs-match")
        is_beaten = mine and not self.scoreboard
        self._rival.feel(Mood.PUZZLED if is_beaten else Mood.HAPPY, hops=not is_beaten)
        for card in cards:
            self._sizes[card].to(1.18, 0.14)
            if mine or self.scoreboard:
                self.show.particles.confetti(self._centre(card), 10)
        self.points_plate.send(self._centre(cards[1]), GEMS_PER_PAIR * mine)
        yield from wait(self.clock, 0.3)
        pile = (*self._piles[mine], face)
        for card in cards:
            self._places[card].to(self._pile_place(len(pile) - 1, mine), _TAKE_S, arc=70)
            self._sizes[card].to(0.35, _TAKE_S)
        yield from wait(self.clock, _TAKE_S)
        self._piles[mine] = pile
        for card in cards:
            del self._places[card]

    def _pile_place(self, number: int, mine: bool) -> Point:
        return pile_place(number, max(number + 1, *map(len, self._piles.values())), mine=mine)

    def _rival_turn(self, first: int, second: int) -> Story[None]:
        self._rival.feel(Mood.HUNGRY)
        self._hand, self._reaching = Flight(self.clock, _DECK), True
        for card in (first, second):
            self._hand.to(self._centre(card), _REACH_S, arc=40)
            yield from wait(self.clock, _REACH_S)
            self._flip(card)
            yield from wait(self.clock, 0.1)
        self._hand.to(_DECK, _FLIP_S)
        yield from wait(self.clock, _FLIP_S)
        self._reaching = False
        yield from self._compare(first, second, mine=False)
        yield from wait(self.clock, _FLIP_S * (first in self._places))

    def _swap(self, first: int, second: int) -> Story[None]:
        """The two cards are highlighted first, so that the swap can be seen with reduced motion too."""
        self._linked = first, second
        for card in self._linked:
            self._sizes[card].to(1.12, 0.2)
        yield from self._explain("pairs.swap")
        yield from wait(self.clock, 0.25 + 0.5 * self.clock.reduced_motion)
        self.show.narrator.effect("whoosh")
        self._places[first].to(self._centre(second), 0.55, arc=60)
        self._places[second].to(self._centre(first), 0.55, arc=-60)
        yield from wait(self.clock, 0.6)

    def _deal(self) -> Story[None]:
        self._lay_out(self.round.table)
        self.show.narrator.effect("pairs-deal")
        for card in self._places:
            self._places[card] = Flight(self.clock, _DECK).to(self._centre(card), 0.3 + 0.035 * card, arc=60)
        yield from wait(self.clock, 0.3 + 0.035 * len(self._places))

    def celebrate(self) -> Story[None]:
        self._celebrating = True
        yield from self._rival.shake_hands(*self.round.scores)

    def draw(self, canvas: Canvas) -> None:
        self._rival.draw_piles(canvas)
        for mine, pile in self._piles.items():
            for number, face in enumerate(pile):
                _draw_face(canvas, face, self._pile_place(number, mine), 58)
        self._rival.draw(canvas)
        for card in sorted(self._places, key=lambda card: self._sizes[card].target != 1):
            self._draw_card(canvas, card)
        won = self.round.piles[0]
        for number, face in enumerate(won * self._celebrating):
            row, column = divmod(number, 5)
            across = min(5, len(won) - 5 * row)
            x = _TABLE.centerx + 140 * (column - (across - 1) / 2)
            y = _TABLE.centery + 160 * (row - (len(won) - 1) // 5 / 2)
            _draw_face(canvas, face, (x, y - 30 * abs(self.clock.wave(0.9, number / 7))), 130)

    def _draw_card(self, canvas: Canvas, card: int) -> None:
        turned, zoom, (x, y) = self._turned[card].value, self._sizes[card].value, self._places[card].at
        open_ = max(1, round(abs(2 * turned - 1) * _FLIP_STEPS)) / _FLIP_STEPS
        x += 5 * self.clock.wave(0.3) * (card in self._hinted and self.picked is None)
        at, (width, height) = (x, y - 22 * (1 - open_)), self._size
        rect, side = box(at, width * open_, height), min(self._size) * 0.86
        if turned < 0.5:
            fill = "#2f8fa8" if self.manner is Manner.OLDER else "#c44fb4"
            canvas.panel(rect, fill, radius=20, edge=4, lip=7, zoom=zoom)
            canvas.art("pairs/back", (x, at[1] - 3), side * 0.85, zoom=zoom, open=str(open_))
        elif card == self._peek:
            canvas.panel(rect, "", radius=20, edge=3, line="info")
            _draw_face(canvas, self._faces[card], at, side * 0.66, open_)
            canvas.art("pairs/lens", (x + width / 2 - 26, y + height / 2 - 26), 44)
        else:
            canvas.panel(rect, "#241a5e", radius=20, edge=6, line="gold", zoom=zoom)
            canvas.panel(rect.inflate(-18 * open_, -18), "#5546b8", radius=13, edge=0, zoom=zoom)
            _draw_face(canvas, self._faces[card], at, side, open_, zoom)

    def draw_spot(self, canvas: Canvas, spot: Spot, *, picked: bool) -> None:
        """Every card can be tapped, so only a hint is marked."""
        if picked or spot.move in self._hinted:
            super().draw_spot(canvas, spot, picked=picked)

    def draw_in_front(self, canvas: Canvas) -> None:
        if self._linked:
            start, end = map(self._centre, self._linked)
            canvas.dots(start, end, "ink", gap=26, radius=9)
            canvas.dots(start, end, "gold", gap=26, radius=6)
        if self._reaching:
            x, y = self._hand.at
            canvas.art("bits/pointer", (x + 30, y + 62), 70)


def _draw_face(canvas: Canvas, face: Face, at: Point, side: float, open_: float = 1, zoom: float = 1) -> None:
    hat = "inline" if face.hat else "none"
    canvas.art(f"pairs/{CREATURES[face.creature]}", at, side, zoom=zoom, open=str(open_), hat=hat)


GAME = PairsGame
