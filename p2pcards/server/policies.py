"""This module has every content security policy that we serve.

Those of the laptop's page, a phone's page and the app each say only what they add to `_STRICT`.
"""

import functools

from p2pcards.net.addresses import PHONE_PORTS
from p2pcards.report.markup import sources_of_a_framed_report

FOR_A_REPORT = "sandbox allow-scripts; frame-ancestors 'self'"
"""A report brings its own policy for its scripts. The sandbox keeps them from our origin."""
FOR_A_STILL_PAGE = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
FOR_A_REFUSAL = "default-src 'none'"

_STRICT = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",  # To Safari 15 this doesn't cover a socket, so a page names its own.
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}


def for_the_laptop(port: int) -> str:
    sockets = f"ws://127.0.0.1:{port} ws://localhost:{port}"
    return _spell(_STRICT | {"connect-src": f"'self' {sockets}", "frame-src": "'self'"})


@functools.cache
def for_a_phone() -> str:
    """Return a template, in which ``{port}`` stands for the port that was called.

    A page follows its table to a new host, or its laptop to a new address, which nobody yet knows.
    """
    sockets = [f"ws://*:{port}" for port in (*PHONE_PORTS, "{port}")]
    additions = {
        "connect-src": " ".join(["'self'", *sockets]),
        "media-src": "data:",  # The video that keeps a screen awake is inline.
        "base-uri": "'self'",
    }
    return _spell(_with_the_engine() | additions)


def for_the_app() -> str:
    """Let the app fetch only from its own host. It reaches a laptop by a data channel alone."""
    additions = {
        "media-src": "data:",
        "base-uri": "'self'",
        "manifest-src": "'self'",
    }
    directives = _with_the_engine() | additions
    del directives["frame-ancestors"]  # It goes in a meta element, where browsers refuse this.
    return _spell(directives)


def _with_the_engine() -> dict[str, str]:
    """Allow WebAssembly in a worker, and the scripts and style of the reports that it makes."""
    scripts, style = sources_of_a_framed_report()
    return _STRICT | {
        "script-src": f"'self' 'wasm-unsafe-eval' {scripts}",
        "style-src": f"'self' {style}",
        "worker-src": "'self'",
    }


def _spell(directives: dict[str, str]) -> str:
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())
