import re

from roarbit.clinic.app import create_app
from roarbit.practice import built_in
from roarbit.records import Records
from roarbit.records.exchange import transfer
from roarbit.records.refitting import adaptation_for
from roarbit.records.tables.adaptations import Refit
from tests.support.practised import log_try
from tests.support.speech import spoken


def test_a_strict_slps_ratings_are_adopted_travel_home_and_can_be_undone(records, scorer, tmp_path):
    """The SLP accepts only the best third of the r's that the scorer passes."""
    mia, pages = records.children.add("Mia"), create_app(stop=lambda: None).test_client()
    results = [scorer.score(spoken(each.text, 1), each.text) for each in built_in("r", pairs=True)[:36]]
    passed = sorted((each for each in results if each.verdict == "good"), key=lambda each: each.score)
    for rank, result in enumerate(passed):
        attempt = log_try(records, mia, result.word, result.score, samples=spoken(result.word, 1))
        records.judgements.rate(attempt, float(rank >= 2 * len(passed) / 3))
    before = list(records.log.spoken(mia))

    assert "Use the adapted scorer" in pages.get(f"/children/{mia.id}/scorer/fit").text
    pages.post(f"/children/{mia.id}/scorer/adopt")
    assert "Stop using this fit" in pages.get(f"/children/{mia.id}/scorer").text
    assert list(records.log.spoken(mia)) == before

    with Records.open(tmp_path) as family:

        def at_home(word):
            sent = transfer.export_child(records, mia, tmp_path / "plan", scope=transfer.Scope.PLAN)
            transfer.import_file(family, tmp_path / "plan", sent.code)
            return scorer.score(spoken(word, 1), word, adaptation=adaptation_for(family, mia, "r", scorer))

        weakest, best = at_home(passed[0].word), at_home(passed[-1].word)
        assert (weakest.verdict == "good", best.verdict == "good") == (False, True)
        assert best.scorer_version != scorer.version_of("r")
        pages.post(f"/children/{mia.id}/scorer/give-up")
        assert at_home(passed[0].word) == passed[0]


def test_a_stale_button_gives_up_no_second_fit_and_giving_one_up_can_be_undone(records, mia, pages):
    for name in ("first", "second"):
        records.adaptations.adopt(mia, "r", Refit(name, "2027-01-01", 10, 5, 9, 1, 0))
    [version] = re.findall(r'name="version" value="(\w+)"', pages.get(f"/children/{mia.id}/scorer").text)
    answers = [pages.post(f"/children/{mia.id}/scorer/give-up", data={"version": version}) for _ in range(2)]
    assert ([each.status_code for each in answers], records.adaptations.current(mia, "r")) == (
        [303, 400],
        "first",
    )
    pages.post(f"/changes/{records.changes.latest_id()}")
    assert [each.adaptation for each in records.adaptations.refits(mia, "r")] == ["second", "first"]
