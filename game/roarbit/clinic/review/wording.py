"""The one name that the pages, the note and the report give to each thing."""

from collections.abc import Mapping

from roarbit.clinic.review.counts import Count
from roarbit.clinic.review.days import long_day
from roarbit.practice import Goal, Kind, Support
from roarbit.practice.content.prompts import Level
from roarbit.practice.patterns import patterns
from roarbit.practice.progress.counting import GFTA
from roarbit.records import Cueing, Judge, LeftOut
from roarbit.records.tables.clinical import Entry, EntrySource
from roarbit_scoring.phonetics.sounds import goal_labels
from roarbit_scoring.results import Verdict

VERDICTS: Mapping[str, str] = {
    Verdict.GOOD: "Correct",
    Verdict.CLOSE: "Close",
    Verdict.NOT_YET: "Not yet",
    Verdict.OTHER_WORD: "Another word",
    Verdict.NO_SPEECH: "No speech",
    Verdict.UNUSABLE: "Unusable",
}
JUDGES: Mapping[str, str] = {Judge.SCORER: "scorer", Judge.GROWN_UP: "grown-up", Judge.SLP: "SLP"}
STRANDS: Mapping[str, str] = {
    Kind.PRACTICE: "Practice",
    Kind.SHAPING: "Shaping",
    Kind.PROBE: "Probes",
    Kind.PLACEMENT: "Placement",
    GFTA: "GFTA-3 words",
    Kind.LISTENING: "Listening",
}
NOT_COUNTED: Mapping[str, str] = {
    Verdict.UNUSABLE: "too noisy, clipped or unclear",
    Verdict.OTHER_WORD: "another word",
    Verdict.NO_SPEECH: "no speech",
    LeftOut.OTHER_VOICE: "another voice",
    LeftOut.NOT_CHILD: "not the child",
    LeftOut.SPOILED: "spoiled",
}
SUPPORTS: Mapping[str, str] = {
    Support.CUED: "cued",
    Support.IMITATED: "imitated",
    Support.INDEPENDENT: "independent (named or read)",
}
ALLOWED_SUPPORTS: Mapping[str, str] = {
    Support.CUED: "with any help",
    Support.IMITATED: "with a model but no cue",
    Support.INDEPENDENT: "independently",
}
HELP_GIVEN: Mapping[str, str] = {
    Support.CUED: "with cues",
    Support.IMITATED: "after a model",
    Support.INDEPENDENT: "independently",
}
SOURCES: Mapping[str, str] = {
    EntrySource.SESSION: "Session",
    EntrySource.PROBE: "Probe",
    EntrySource.HOMEWORK: "Homework sheet",
}
CUEINGS: Mapping[str, str] = {
    Cueing.NONE: "no cueing",
    Cueing.SOME: "some cueing",
    Cueing.FULL: "full cueing",
}
STRICTNESS = {-1: "lenient", 0: "standard", 1: "strict"}
_HEARD = {"vowel": "a vowel", "nothing": "nothing", "": "not identified"}


def each_count(counts: Mapping[str, Count]) -> str:
    return "; ".join(f"{label} {count}" for label, count in counts.items() if count)


def heard_label(heard: str) -> str:
    return _HEARD.get(heard, f"[{heard}]")


def score_label(score: float) -> str:
    """Rounded down, so that a score just under the pass line never reads as the line itself."""
    return str(int(score))


def scorer_label(version: str) -> str:
    standard, _, adaptation = version.partition("+")
    return f"Adapted scorer ({standard}, fit {adaptation})" if adaptation else f"Standard scorer ({standard})"


def sounds_of(goal: Goal) -> str:
    return f"/{', '.join(goal.sounds)}/"


def goal_target(goal: Goal) -> str:
    """Such as "/r/ (ar, or)", or "/k, g/ (fronting)"."""
    named = (
        [patterns()[goal.pattern].label] if goal.pattern else map(goal_labels(goal.sound).get, goal.contexts)
    )
    within = ", ".join(filter(None, named))
    return sounds_of(goal) + f" ({within})" * bool(within)


def goal_subject(goal: Goal) -> str:
    """Such as "/r/ (ar, or) in phrases or harder"."""
    if goal.level == Level.SOUND:
        return f"{sounds_of(goal)} alone"
    level = goal.level or Level.SYLLABLE
    return f"{goal_target(goal)} in {level.label}{'' if level == Level.TALK else ' or harder'}"


def work_done(work: Goal) -> str:
    """What an entry's trials were of, such as "/r/ in phrases, with cues"."""
    return f"{goal_subject(work).removesuffix(' or harder')}, {HELP_GIVEN[work.support]}"


def entry_sentence(entry: Entry) -> str:
    activity = f" ({entry.activity})" if entry.activity else ""
    return f"{SOURCES[entry.source]}{activity}: {work_done(entry.work)}, {Count(entry.good, entry.trials)}"


def goal_sentence(goal: Goal) -> str:
    by = f", by {long_day(goal.due)}" if goal.due else ""
    return f"{goal_subject(goal)}, {ALLOWED_SUPPORTS[goal.support]}: {goal}{by}"
