import pytest

from roarbit.cli.cases import parse_age, read_cases


@pytest.mark.parametrize("typed", ["6.5", "6,5", "6;6", "6.5E+00", "\uff16\uff0e\uff15"])
def test_an_age_is_read_however_a_spreadsheet_wrote_it(typed):
    assert parse_age(typed) == 6.5


def test_a_rule_under_the_header_is_not_a_recording(tmp_path):
    (tmp_path / "cases.txt").write_text("| file | word |\n|---|---|\n| a.wav | red |\n```")
    assert [case.cells["word"] for case in read_cases(tmp_path / "cases.txt")] == ["red"]
