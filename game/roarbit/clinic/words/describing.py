"""Says in words what a change to a list does: for Undo, and before something is removed."""

from collections import Counter
from collections.abc import Sequence

from roarbit.phrasing import count_of, listed
from roarbit.practice import Prompt
from roarbit.records import Records
from roarbit.records.tables.changes import ListEdit

_WORDS_NAMED = 6


def own_media_in(prompts: Sequence[Prompt]) -> str:
    """The SLP's own media in these prompts, such as "2 pictures and 1 recording"; "" if there are none."""
    counts = Counter(
        picture=sum(bool(each.upload) for each in prompts),
        recording=sum(bool(each.recording) for each in prompts),
    )
    return " and ".join(count_of(count, what) for what, count in counts.items() if count)


def describe(edit: ListEdit) -> str:
    """The edit as a sentence, for the list of changes that can be undone."""

    def named(words: Sequence[Prompt]) -> str:
        return listed([f'"{each.text}"' for each in words], _WORDS_NAMED)

    work = f", with {work}" if (work := own_media_in(edit.words)) else ""
    if edit.is_deletion:
        return f'Deleted "{edit.name}" and its {count_of(len(edit.words), "word")}{work}.'
    if edit.new_name:
        return f'Renamed "{edit.name}" to "{edit.new_name}".'
    if not edit.added:
        return f"Removed {named(edit.words)}{work}."
    more = len(edit.added) - len(edit.words)
    parts = [f"Changed {named(edit.words)}."] * bool(edit.words) + [f"Added {count_of(more, 'word')}."] * (
        more > 0
    )
    return " ".join(parts)


def effect_on_plans(records: Records, list_id: str, *, is_emptied: bool) -> str:
    """Sentences on whose plan changes when words leave the list. `is_emptied` says that none is left."""
    others = {id_ for id_, _, words in records.lists.index() if words and id_ != list_id}
    plans = {child.label: records.children.plan(child).lists for child in records.children.all()}
    users = [name for name, lists in plans.items() if list_id in lists]
    if not users:
        return "No plan uses the list."
    bare = [name for name in users if is_emptied and others.isdisjoint(plans[name])]
    return f"This changes the plan of {', '.join(users)}." + (
        f" With no other list, {', '.join(bare)} will get the built-in words." if bare else ""
    )
