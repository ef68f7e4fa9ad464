"""The manual's pages as HTML, with their pictures inside, for people who have only the installed program."""

import base64
import html
import re
import webbrowser
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import platformdirs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from roarbit import paths
from roarbit_assets import ROOT

# A wheel holds a copy of the repository's docs.
_FOLDER = ROOT / "manual" if (ROOT / "manual").is_dir() else ROOT.parents[1] / "docs"
_DOCTYPE = "<!doctype html>"
_STYLE = """
html { padding: 1em; }
body { color: #2a1b54; font: 17px/1.5 system-ui, sans-serif; margin: auto; max-width: 46em; }
img { border: 1px solid #e2def5; max-width: 100%; } table { border-collapse: collapse; }
th, td { border-top: 1px solid #e2def5; padding: 0.3em 0.6em; vertical-align: top; }
th:not([align]) { text-align: left; }"""

Address = Callable[[str], str | None]
"""Gives the address of a page of the manual, or None to leave links to it as plain text."""


def page_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.md"))


def _embed_or_relink(token: Token, address_of: Address) -> None:
    if token.type == "image":
        file = _FOLDER / str(token.attrs["src"])
        token.attrs["src"] = (
            f"data:image/{file.suffix[1:]};base64,{base64.b64encode(file.read_bytes()).decode()}"
        )
    elif token.type == "link_open" and not str(token.attrs["href"]).startswith(("#", "https:")):
        name, _, fragment = str(token.attrs.pop("href")).partition(".md")
        if name in page_names() and (address := address_of(name)):
            token.attrs["href"] = address + fragment


def page_html(name: str, address_of: Address) -> tuple[str, str]:
    """The title and the body of one of `page_names`."""
    markdown = MarkdownIt("js-default")
    tokens = markdown.parse((_FOLDER / f"{name}.md").read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-")
        if alignment := token.attrs.pop("style", None):  # the clinic's pages refuse inline styles
            token.attrs["align"] = str(alignment).removeprefix("text-align:")
        for inner in token.children or ():
            _embed_or_relink(inner, address_of)
    return tokens[1].content, markdown.renderer.render(tokens, markdown.options, {})


def write_guide(name: str) -> Path:
    """Writes a page as one self-contained file in Downloads, which even a sandboxed browser can read."""
    title, body = page_html(name, lambda _: None)
    downloads = platformdirs.user_downloads_path()
    file = (downloads if downloads.is_dir() else paths.data_dir()) / f"roarbit-guide-for-{name}.html"
    head = '<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    with paths.replacing(file, begins=_DOCTYPE.encode()) as part:
        whole = f"{_DOCTYPE}{head}<title>{html.escape(title)}</title><style>{_STYLE}</style>{body}</html>"
        part.write_text(whole, encoding="utf-8")
    return file


def open_guide(name: str) -> Path:
    """Shows a page, such as "parents", in the browser, and says where its file is."""
    file = write_guide(name)
    webbrowser.open(file.as_uri())
    return file
