"""Sentences for the SLP on an impasse: an error that the tutor's lessons have not shifted."""

from collections.abc import Iterator

from roarbit.phrasing import count_of
from roarbit.practice.progress.impasse import Impasse
from roarbit_scoring.phonetics.teaching import Guide


def _error(impasse: Impasse) -> str:
    extent = f"{impasse.tries:,} lesson trials on {impasse.days} days"
    if impasse.cause is None:
        return f"Few of {extent} were correct, and the scorer could not tell why."
    return f"In {impasse.times_heard:,} of {extent}, what the scorer heard suggests {impasse.cause.label}."


def _grown_up(impasse: Impasse) -> str:
    return f"a grown-up was asked to help by hand or with a mirror on {count_of(impasse.days_helped, 'day')}"


def _listed(guides: list[tuple[Guide, int]]) -> str:
    return "; ".join(f"{guide.label.removeprefix('the cue ')} (n = {tries:,})" for guide, tries in guides)


def in_brief(impasse: Impasse) -> str:
    tried = (
        f"{count_of(len(impasse.routes), 'route')} and {count_of(len(impasse.cues), 'cue')} have been tried"
    )
    helped = f", and {_grown_up(impasse)}" * bool(impasse.days_helped)
    return f"{_error(impasse)} {tried}{helped}. Progress lists them."


def in_full(impasse: Impasse) -> Iterator[str]:
    yield _error(impasse)
    for title, guides in (("Routes tried", impasse.routes), ("Cues tried", impasse.cues)):
        if guides:
            yield f"{title}: {_listed(guides)}."
    if impasse.days_helped:
        yield f"At home, {_grown_up(impasse)}."
