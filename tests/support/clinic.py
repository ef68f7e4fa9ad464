"""The clinic's real server, and Chromium."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlencode
from urllib.request import urlopen

from playwright.sync_api import expect, sync_playwright

PIN = "2468"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
# A microphone into which `say` plays a WAV file.
MICROPHONE = """
navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext();
  const microphone = context.createMediaStreamDestination();
  const hum = new ConstantSourceNode(context, { offset: 0.0001 });
  hum.connect(microphone);
  hum.start();
  window.say = async (bytes) => {
    const buffer = await context.decodeAudioData(new Uint8Array(bytes).buffer);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(microphone);
    source.start();
  };
  return microphone.stream;
};
"""


@contextmanager
def serving(pin=PIN):
    """Gives the pages' address. They are unlocked with this PIN, which is set if there is none."""
    command = [sys.executable, "-m", "roarbit", "clinic", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            if pin:
                urlopen(f"{address}unlock", urlencode({"pin": pin, "again": pin}).encode()).close()
            yield address
        finally:
            server.terminate()


@contextmanager
def chromium():
    switches = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=switches)
        try:
            yield browser
        finally:
            browser.close()


def control(page, name):
    named = {"name": name, "exact": True}
    return page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first


def click(page, name):
    control(page, name).click()


def double_click(page, target, gap_ms=150):
    """As a hand does it: the second click comes later, on whatever is there by then."""
    target.click()
    page.wait_for_timeout(gap_ms)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def download(page, name, to):
    with page.expect_download() as started:
        click(page, name)
    started.value.save_as(to)
    return to


@contextmanager
def failing_saves(page):
    """Every save is refused, as on a full disk."""

    def answer(route):
        if route.request.method == "POST":
            route.fulfill(status=503, json={"error": "The disk is full."})
        else:
            route.continue_()

    page.route("**/*", answer)
    yield
    page.unroute("**/*", answer)


def await_hearing(page, place):
    """Until a rating round has played the try at this place, and takes a rating of it."""
    expect(page.locator("#place")).to_have_text(place)
    expect(page.locator("#bullseye")).to_have_attribute("aria-busy", "false")
