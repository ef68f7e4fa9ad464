import re
import webbrowser

import pytest

from roarbit import manual


@pytest.mark.parametrize("name", manual.page_names())
def test_every_link_in_the_manual_leads_to_its_page_and_heading(pages, name):
    article = pages.get(f"/guide/{name}", follow_redirects=True).text.partition("<article")[2]
    assert "<h1" in article
    assert not re.search("<[^>]* style=", article)
    for address, heading in re.findall(r'href="(/guide[^"#]*)(?:#([^"]*))?"', article):
        assert (f'id="{heading}"' if heading else "<article") in pages.get(address).text


def test_the_guide_opens_as_one_file_that_needs_no_other(roarbit, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert roarbit("guide", "slps")[0] == roarbit("guide", "slps")[0] == 0
    [file] = tmp_path.glob("*.html")
    assert opened == [file.as_uri()] * 2
    assert set(re.findall(r'(?:src|href)="([^",]*)', file.read_text(encoding="utf-8"))) == {
        "data:image/png;base64"
    }
