"""The templates, which pages and reports share. Everything that they print is escaped."""

from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from roarbit.clinic import charts
from roarbit.clinic.review import counts, days, gfta, wording
from roarbit.clinic.words.ipa import to_ipa
from roarbit.phrasing import count_of
from roarbit.practice import Level
from roarbit.practice.dialects import dialects
from roarbit.practice.progress.counting import strand
from roarbit.records.tables.changes import UNDO_DAYS
from roarbit_scoring.phonetics.sounds import context_labels, goal_labels, narrow_labels

STATIC = Path(__file__).with_name("static")
FONT = Path(str(files("fontpkg_fredoka") / "files" / "Fredoka[wdth,wght].ttf"))


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        ago=days.ago,
        clock=days.clock,
        count=count_of,
        day=date.fromisoformat,
        goal_sentence=wording.goal_sentence,
        goal_subject=wording.goal_subject,
        goal_target=wording.goal_target,
        heard=wording.heard_label,
        ipa=to_ipa,
        level=lambda name: Level(name).label,
        lower_first=lambda text: text[:1].lower() + text[1:],
        long_day=days.long_day,
        number="{:,}".format,
        percent_of=counts.percent,
        score=wording.score_label,
        scorer=wording.scorer_label,
        short_day=days.short_day,
        when=days.when,
        work_done=wording.work_done,
        upper_first=lambda text: text[:1].upper() + text[1:],
    )
    templates.globals.update(
        Count=counts.Count,
        CUEINGS=wording.CUEINGS,
        HELP_GIVEN=wording.HELP_GIVEN,
        JUDGES=wording.JUDGES,
        NOT_COUNTED=wording.NOT_COUNTED,
        POSITIONS=gfta.POSITIONS,
        SOURCES=wording.SOURCES,
        STRANDS=wording.STRANDS,
        STRICTNESS=wording.STRICTNESS,
        UNDO_DAYS=UNDO_DAYS,
        VERDICTS=wording.VERDICTS,
        charts=charts,
        context_labels=context_labels,
        goal_labels=goal_labels,
        narrow_labels=narrow_labels,
        dialects=dialects(),
        span=days.span,
        strand=strand,
    )
    return templates


def render(template: str, /, **values: Any) -> str:
    return environment().get_template(template).render(values)
