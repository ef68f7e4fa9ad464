"""Lets in only the browser that was given this start's address.

The secret is the first part of every path. A cookie would not do: browsers send it to every port
of this computer, and so to other users' programs.
"""

import hmac
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

LOOPBACK = "127.0.0.1"

_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]
_REFUSAL = "These pages open only at the address that `roarbit clinic` printed. It changes at every start.\n"


def guarded(app: WSGIApplication, secret: str, port: int) -> WSGIApplication:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST")
        given, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        allowed = (
            host in hosts
            and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
            and hmac.compare_digest(given.encode(), secret.encode())
        )
        environ.update(SCRIPT_NAME=f"/{secret}", PATH_INFO=slash + path)
        answer = app if allowed else Response(_REFUSAL, 403)
        return answer(
            environ, lambda status, headers, *error: start_response(status, headers + _HEADERS, *error)
        )

    return guard
