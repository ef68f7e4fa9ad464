"""The column beside a mini-game: what to say, how to say it, the ear, and the answer."""

from pygame import FRect

from roarbit.play.draw.canvas import Canvas, box
from roarbit.play.draw.motion import Clock, springy
from roarbit.play.draw.mouth.picture import draw_mouth
from roarbit.play.draw.nearness import SmoothedMeter, draw_gauge
from roarbit.play.draw.verdicts import draw_nearer, draw_verdict
from roarbit.play.draw.words import draw_saying, draw_word
from roarbit.practice import Ask, Cue, Effort, Kind
from roarbit.practice.progress.guides import nearness_of
from roarbit.turns.engine import Turn
from roarbit.turns.player import Player

CARD = FRect(20, 112, 272, 290)
EAR = box((156, 486), 110)
_MOUTH = FRect(20, 106, 272, 232)
_SAYING = FRect(20, 340, 272, 80)
_GAUGE = FRect(20, 548, 272, 34)


def draw_card(
    canvas: Canvas, player: Player, ask: Ask, rect: FRect, *, zoom: float = 1, sounding: bool = False
) -> None:
    canvas.panel(rect, "paper", radius=24, lip=7, edge=4, zoom=zoom)
    draw_word(canvas, player, ask.prompt, rect, written=ask.written, zoom=zoom)
    if sounding:
        at = (rect.left + 8, rect.top + 8)
        canvas.panel(box(at, 48), "info", edge=4)
        canvas.icon("sound", at, 32)


class PromptColumn:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._meter = SmoothedMeter(clock)

    def draw_guide(self, canvas: Canvas, turn: Turn, cue: tuple[Cue, float], meter: float | None) -> None:
        """Draws the mouth. A shaping try also gets its word, and a gauge that stays where the try ended."""
        ask, attempt = turn.ask, turn.attempt
        draw_mouth(canvas, self._clock, _MOUTH if ask.cue else CARD, *cue)
        if not ask.cue:
            return
        canvas.panel(_SAYING, "paper", radius=20, edge=4)
        draw_saying(canvas, turn.seat.player, ask, _SAYING.inflate(-20, -12))
        self._meter.follow(nearness_of(attempt) if turn.reply and attempt and attempt.counts else meter)
        if ask.display:
            draw_gauge(canvas, _GAUGE, self._meter.value, ask.display)

    def draw_answer(self, canvas: Canvas, turn: Turn, since_s: float) -> None:
        reply, zoom = turn.reply, self._clock.since(since_s, 0.3, springy)
        if not (reply and reply.verdict and reply.verdict.judged):
            return
        if turn.ask.kind == Kind.SHAPING and reply.effort is Effort.NEARER:
            draw_nearer(canvas, EAR.center, EAR.width, zoom=zoom)
        else:
            draw_verdict(canvas, reply.verdict, EAR.center, EAR.width, zoom=zoom)
