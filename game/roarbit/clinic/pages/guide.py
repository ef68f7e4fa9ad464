"""The manual."""

from flask import Blueprint, abort, url_for

from roarbit import manual
from roarbit.clinic.pages.common import page

pages = Blueprint("guide", __name__)


@pages.get("/guide", defaults={"name": "slps"})
@pages.get("/guide/<name>")
def show(name: str) -> str:
    if name not in manual.page_names():
        abort(404)
    title, body = manual.page_html(name, lambda other: url_for("guide.show", name=other))
    return page("guide.html", title=title, body=body)
