import random
import re

import pytest

from roarbit.clinic.review.rating import BlindAgreement, draw_round, is_sampled
from roarbit.errors import UserError
from roarbit.records import LeftOut
from roarbit.records.tables.adaptations import Refit
from roarbit_scoring import Verdict
from tests.support.practised import log_try, practise, review_of


def agreements(records, child):
    return BlindAgreement.of_each_scorer(records.log.rated(child, "r"))


def test_agreement_is_computed_on_the_random_tries_only(records, mia, pages):
    practise(records, mia, days=1, tries=90, first=0.5)
    queue = draw_round(records.log.unrated(mia, "r", 700), random.Random(0))
    for attempt in queue:
        agreed = (attempt.verdict == "good") == is_sampled(attempt)
        pages.post(f"/tries/{attempt.id}/blind", data={"rating": float(agreed)})
    [agreement] = agreements(records, mia)
    assert (len(queue), agreement.n, agreement.percent) == (30, 15, 100)
    shown = re.findall(r'action="/tries/(\w+)"', pages.get(f"/children/{mia.id}/scorer/sample").text)
    assert set(shown) == {attempt.id for attempt in queue if is_sampled(attempt)}


def test_each_scorer_has_an_agreement_of_its_own(records, mia):
    for version, rating in (("v1", 0), ("v1", 1), ("v1+fit", 1)):
        records.judgements.rate(log_try(records, mia, version=version), rating, sampled=True)
    assert [(each.version, each.percent) for each in agreements(records, mia)] == [
        ("v1+fit", 100),
        ("v1", 50),
    ]


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize("first", ["rating", "removed rating", "mark"])
def test_a_rating_is_not_blind_once_the_scorers_verdict_has_been_seen(records, mia, first, sampled):
    attempt, judgements = log_try(records, mia), records.judgements
    if first == "mark":
        judgements.leave_out(attempt, LeftOut.SPOILED)
        judgements.put_back(attempt)
    else:
        assert judgements.rate(attempt, 0, sampled=True).sampled
    if first == "removed rating":
        judgements.unrate(attempt)
    assert judgements.rate(attempt, 1, sampled=sampled).standing == Verdict.GOOD
    assert agreements(records, mia) == []


def test_what_was_said_at_home_leaves_a_rating_blind(records, mia):
    attempt = log_try(records, mia)
    assert records.judgements.self_rate(attempt, True).self_rating
    assert records.judgements.overrule(attempt, Verdict.NOT_YET).standing == Verdict.NOT_YET
    assert records.judgements.rate(attempt, 0, sampled=True).sampled


def test_a_rating_given_to_a_noise_can_be_removed(records, mia, pages):
    noise = log_try(records, mia, score=Verdict.UNUSABLE)
    assert "Remove my rating" in pages.post(f"/tries/{noise}", data={"rating": 1}).json["html"]
    assert review_of(records, mia).spoken == 1
    pages.post(f"/tries/{noise}", data={"action": "unrate"})
    assert (review_of(records, mia).spoken, records.tallies.of(mia)[0].judged) == (0, 0)


def test_a_rating_never_puts_a_try_back_by_itself(records, mia):
    attempt = log_try(records, mia)
    records.judgements.leave_out(attempt, LeftOut.NOT_CHILD)
    with pytest.raises(UserError, match="Put it back"):
        records.judgements.rate(attempt, 1)
    assert records.log.get(attempt).left_out == LeftOut.NOT_CHILD


def test_only_the_tries_that_are_shown_are_put_back(records, mia, pages):
    with records.database.transaction():
        for _ in range(30):
            log_try(records, mia, other_voice=True, samples=None)
    shown = re.findall(r'name="tries" value="(\w+)"', pages.get(f"/children/{mia.id}/scorer").text)
    pages.post(f"/tries/{shown[0]}", data={"action": "not_child"})
    pages.post(f"/children/{mia.id}/put-back", data={"tries": shown})
    assert (len(shown), review_of(records, mia).spoken, records.tallies.other_voices(mia)) == (24, 23, 6)


def test_giving_up_a_fit_says_which_scorer_is_then_in_use(records, mia, pages):
    first, second = (Refit(name, "2027-01-01", 30, 20, 27, 3, 1) for name in ("first", "second"))
    for refit in (first, second, second):
        records.adaptations.adopt(mia, "r", refit)
    for in_use, said in (("first", "The earlier fit of Jan 1, 2027"), (None, "The standard scorer")):
        page = pages.post(f"/children/{mia.id}/scorer/give-up", follow_redirects=True).text
        assert (records.adaptations.current(mia, "r"), f"{said} is now in use" in page) == (in_use, True)
