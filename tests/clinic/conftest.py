import pytest
from playwright.sync_api import expect

from roarbit.clinic.app import create_app
from tests.support.clinic import CHROMIUM, PIN, chromium, serving

expect.set_options(timeout=60_000)


@pytest.fixture
def mia(records):
    return records.children.add("Mia", 7)


@pytest.fixture
def pages(records):
    """The pages without a browser."""
    client = create_app(stop=lambda: None).test_client()
    client.post("/unlock", data={"pin": PIN, "again": PIN})
    return client


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, home):
    """Fails the test on any script error, blocked content or request to elsewhere."""
    with serving() as address, browser.new_context(base_url=address) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", trouble.append)
        page.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else trouble.append(dialog)
        )
        page.on("console", lambda said: "Content Security" in said.text and trouble.append(said.text))
        page.on("response", lambda got: got.status in (403, 404, 500) and trouble.append(got.url))
        local = (address, "blob:", "data:", "file:")
        page.on("request", lambda sent: sent.url.startswith(local) or trouble.append(sent.url))
        page.goto(address)
        yield page
    assert trouble == []
