"""The crew fetches the crate of the word that it heard, such as "ring" or "wing"."""

from roarbit.play.draw.alien import Alien, Mood
from roarbit.play.draw.canvas import Canvas, Point, box
from roarbit.play.draw.motion import accelerating
from roarbit.play.draw.words import draw_word
from roarbit.play.scenes.mission.activities.activity import STEPS, Activity
from roarbit.play.scenes.mission.crew import Crew
from roarbit.play.shell.scene import Show
from roarbit.play.shell.story import Story, together, wait
from roarbit.practice import Ask, Prompt, Reply, Twin
from roarbit.practice.content.pictures import picture_of
from roarbit.turns.player import Player

_SHELF_AT = (1050, 385)
_CART_AT = (1050, 625)
_CRATE = 164
_RUN_S = 0.45
_LEARNED_SHOWN = 4
_ODD_THINGS = ("sock", "boot", "banana", "bone", "bucket", "cactus", "hat", "pumpkin", "bagel", "tooth")
"""What the crew fetches for a sound that was no word at all."""


class Cargo(Activity):
    centre = (1050, 540)

    def __init__(self, show: Show, player: Player, crew: Crew) -> None:
        super().__init__(show, player, crew)
        self._crates: list[Prompt | Twin] = []
        self.carried: tuple[Alien, Prompt | Twin] | None = None
        self._loaded: dict[int, Prompt | Twin] = {}

    def prepare(self, ask: Ask | None) -> None:
        super().prepare(ask)
        self.carried = None
        self._crates = list(ask.prompt.with_twins[:2]) if ask and not ask.choices else []
        if ask and ask.cue and len(self._crates) == 1:
            odd = _ODD_THINGS[(self.variety + len(self._arrived_s)) % len(_ODD_THINGS)]
            self._crates.append(Twin("", "", picture_of(odd)))

    def react(self, ask: Ask, reply: Reply) -> Story[None]:
        crew = self.crew
        was_tried = ask.cue and reply.verdict and reply.verdict.judged
        heard = ask.prompt if reply.praise else self._crates[-1] if was_tried else reply.twin
        if heard is None:
            yield from super().react(ask, reply)
            return
        if reply.praise or ask.cue:
            self._loaded[len(self._arrived_s) - 1] = heard
        if heard not in self._crates:
            self._crates[1:] = [heard]
        alien = crew.learner if reply.praise else crew.twin
        yield from together(crew.repeat(alien, heard), self._fetch(alien, heard))
        crew.feel(Mood.HAPPY if reply.praise else Mood.PUZZLED, hops=reply.praise)
        alien.feel(Mood.CARRYING, hops=2 * reply.praise)

    def _fetch(self, alien: Alien, word: Prompt | Twin) -> Story[None]:
        alien.feel(Mood.CARRYING)
        alien.feet.to((self._place(self._crates.index(word))[0], 600), _RUN_S, arc=40)
        yield from wait(self.clock, _RUN_S)
        self.carried = alien, word
        alien.feet.to(alien.home, _RUN_S, arc=40)
        yield from wait(self.clock, _RUN_S)

    def _place(self, slot: int) -> Point:
        return _SHELF_AT[0] + 184 * (slot - (len(self._crates) - 1) / 2), _SHELF_AT[1] - 106

    def _draw_crate(self, canvas: Canvas, word: Prompt | Twin, at: Point) -> None:
        canvas.art("props/crate", at, _CRATE)
        draw_word(
            canvas,
            self.player,
            word,
            box(at, _CRATE * 0.76),
            written=bool(word.text) and self.crew.can_write(word),
        )

    def draw(self, canvas: Canvas) -> None:
        if learned := self.player.taught[:_LEARNED_SHOWN]:
            canvas.art("props/shelf", (250, 190), 270)
            for slot, word in enumerate(learned):
                place = box((154 + 64 * slot, 140), 60)
                canvas.panel(place, "paper", radius=16, edge=3)
                draw_word(canvas, self.player, word, place.inflate(-8, -8).move(0, -6), written=False)
        if self._crates:
            canvas.art("props/shelf", _SHELF_AT, 390)
        for slot, crate in enumerate(self._crates):
            if not (self.carried and self.carried[1] == crate):
                self._draw_crate(canvas, crate, self._place(slot))
        x = _CART_AT[0] + 900 * self.clock.since(self.finished_s + 1, 1.2, accelerating)
        y = _CART_AT[1] + 4 * self.clock.wave(2.2)
        for step in range(STEPS):
            at, grown = (x + 62 * (step % 5 - 2), y - 78 - 60 * (step // 5)), self.grown(step)
            canvas.art("props/crate", at, 64, zoom=grown)
            if step in self._loaded:
                draw_word(canvas, self.player, self._loaded[step], box(at, 48), written=False, zoom=grown)
        canvas.art("props/cart", (x, y), 350)

    def draw_in_front(self, canvas: Canvas) -> None:
        if self.carried:
            alien, held = self.carried
            self._draw_crate(canvas, held, (alien.overhead[0], alien.overhead[1] - 50))
