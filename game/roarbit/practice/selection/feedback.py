"""What to answer to one try. Most answers are a sound and a picture alone, so that play keeps its pace."""

from roarbit.practice.asks import Ask, Effort, Kind, Reply
from roarbit.practice.content.speech import line_variants
from roarbit.practice.plan import Feedback
from roarbit.practice.progress.attempts import Attempt
from roarbit.practice.progress.guides import BLOCK
from roarbit.practice.progress.summary import Progress
from roarbit.practice.selection.shaping import Shaping
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.results import Verdict

_WORDS_EVERY = 4


def one_of(group: str, turn: int) -> str:
    lines = line_variants(f"teach.{group}")
    return lines[turn % len(lines)]


def reply_to(ask: Ask, attempt: Attempt, progress: Progress, shaping: Shaping, *, in_lesson: bool) -> Reply:
    """The reply to a judged try, which `progress` already holds.

    Outside a lesson, shaping stops half as often for encouragement and for the best try.
    """
    verdict, turn = Verdict(attempt.standing), progress.turn
    good = verdict == Verdict.GOOD

    rarer = 1 if in_lesson else 2

    def sometimes(group: str, every: int = _WORDS_EVERY) -> tuple[str, ...]:
        return () if turn % every else (one_of(group, turn // every),)

    if ask.kind == Kind.PROBE:
        return Reply(None, (one_of("thanks", turn),), Effort.TRIED)
    if ask.kind == Kind.LISTENING:
        line = one_of("heard" if good else "misheard", progress.today.total())
        return Reply(verdict, (line,), Effort.GOOD if good else Effort.TRIED)
    shaped = ask.kind == Kind.SHAPING and attempt.counts
    ends_block = shaped and len(progress.guides.block) == BLOCK and progress.guides.blocks % rarer == 0
    if good:
        lines = ("teach.rate_better",) if attempt.self_rating is False else sometimes("good")
        lines = (one_of("good", turn),) if shaped else lines
        return Reply(verdict, lines, Effort.GOOD, praise=True, ends_block=ends_block)
    if shaped and progress.guides.came_nearer:
        return Reply(verdict, (one_of("nearer", turn),), Effort.NEARER, ends_block=ends_block)
    if ask.kind == Kind.SHAPING:
        return Reply(verdict, sometimes("keep_on", rarer * _WORDS_EVERY), Effort.TRIED, ends_block=ends_block)

    effort = Effort.NEARER if verdict == Verdict.CLOSE else Effort.TRIED
    twin = ask.prompt.twin_for(attempt.heard) if verdict == Verdict.NOT_YET else None
    if attempt.self_rating is not None:
        line = "teach.rate_not_yet" if attempt.self_rating else "teach.rate_agreed"
        return Reply(verdict, (line,), effort, twin=twin)
    if ask.feedback != Feedback.CUES or ask.cued or not teaching_of(attempt.sound).cues:
        return Reply(verdict, sometimes(verdict), effort, twin=twin)
    cue = shaping.cue_for("close" if verdict == Verdict.CLOSE else attempt.heard)
    return Reply(verdict, (cue.line,), effort, cue=cue, twin=twin)
