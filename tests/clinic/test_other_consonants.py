import pytest

from roarbit.practice import Plan
from tests.support.simulate import simulate


@pytest.mark.parametrize("tab", ["", "plan", "sessions", "rate", "scorer", "report"])
def test_every_page_opens_for_a_sound_that_only_an_adult_judges(pages, records, mia, tab):
    records.children.set_plan(mia, Plan("voiced th"))
    simulate(records, mia, days=2, chance=0.7, tries=12)
    assert pages.get(f"/children/{mia.id}/{tab}").status_code == 200


def test_the_scorer_cannot_be_adapted_to_one(pages, mia):
    assert "does not judge p" in pages.post(f"/children/{mia.id}/scorer/adopt?sound=p").text


def test_a_list_is_typed_and_printed_for_one(pages, records):
    pages.post("/lists", data={"name": "V", "sound": "v", "words": "van/fan\nseven\ncat"})
    saved = records.lists.find("V")
    assert [(each.text, each.contexts) for each in saved.prompts] == [
        ("van", ("initial",)),
        ("seven", ("medial",)),
    ]
    assert saved.prompts[0].twins[0].heard == "f"
    assert "se<b>v</b>en" in pages.get(f"/lists/{saved.id}/print?as=homework").text
