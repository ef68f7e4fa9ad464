"""What to answer to one try."""

from roarbit.practice.content.speech import line_variants
from roarbit.practice.plan import Feedback, Plan, Tongue
from roarbit.practice.progress.attempts import Kind
from roarbit.practice.selection.asks import Ask, Cue, Reply
from roarbit_scoring.phonetics.sounds import teaching_of
from roarbit_scoring.results import Verdict


def cue_for(sound: str, heard: str | None, tongue: Tongue | None, turn: int) -> Cue:
    """The cue that fits what was heard. `turn` steps through them, since no one cue suits every child."""
    cues = teaching_of(sound).cues
    unwanted = set(Tongue) - {tongue} if tongue else set()
    fitting = [cue for cue in cues.get(heard or "first", cues["first"]) if cue.pose not in unwanted]
    cue = fitting[turn % len(fitting)]
    return Cue(cue.line, cue.pose or tongue or Tongue.TIP_UP, cue.part)


def one_of(group: str, turn: int) -> str:
    lines = line_variants(f"teach.{group}")
    return lines[turn % len(lines)]


def reply_to(
    ask: Ask,
    verdict: Verdict,
    heard: str | None,
    *,
    plan: Plan,
    self_rating: bool | None,
    again: bool,
    turn: int,
) -> Reply:
    """The reply to a judged try. With `again`, a miss is followed by another go."""
    if ask.kind == Kind.PROBE:
        return Reply(None, (one_of("thanks", turn),), effort=True)
    good = verdict == Verdict.GOOD
    if ask.kind == Kind.LISTENING:
        return Reply(verdict, (one_of("heard" if good else "misheard", turn),), effort=True)
    if good:
        line = "teach.rate_better" if self_rating is False else one_of("good", turn)
        return Reply(verdict, (line,), praise=True, effort=True)

    twin = ask.prompt.twin_for(heard) if verdict == Verdict.NOT_YET else None
    if self_rating is not None:
        line = "teach.rate_not_yet" if self_rating else "teach.rate_agreed"
    elif ask.kind == Kind.PLACEMENT:
        line = one_of("thanks", turn)
    else:
        line = one_of(verdict, turn)
    # A near miss keeps its cue as feedback fades, unless the SLP has fixed the stage.
    wants_cue = ask.feedback == Feedback.CUES or (verdict == Verdict.CLOSE and plan.feedback is None)
    if ask.kind == Kind.PLACEMENT or ask.cue or not wants_cue:
        return Reply(verdict, (line,), effort=True, again=again, twin=twin)
    fault = "close" if verdict == Verdict.CLOSE and heard not in teaching_of(ask.prompt.sound).cues else heard
    cue = cue_for(ask.prompt.sound, fault, plan.tongue, turn)
    return Reply(verdict, (line, cue.line), effort=True, again=again, cue=cue, twin=twin)
