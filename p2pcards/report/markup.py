"""This module builds a page as a tree, so that no name or sentence can become markup."""

import base64
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

Child = Element | str | None

_HERE = Path(__file__).parent
_TABLE = _HERE.parent / "frontend"


def tag(name: str, /, *children: Child, **attributes: object) -> Element:
    """Build an element, like ``tag("p.note", "Hi", aria_live="polite")``. None is left out."""
    kind, *classes = name.split(".")
    element = Element(kind, {"class": " ".join(classes)} if classes else {})
    for attribute, value in attributes.items():
        element.set(attribute.replace("_", "-"), str(value))
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + child
        elif child:
            element.text = (element.text or "") + child
    return element


def json_data(name: str, value: object) -> Element:
    # A script's text is written out as it is, and a "<" in it could end the script.
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", text, type="application/json", id=name)


def document(
    title: str,
    language: str,
    body: Iterable[Child],
    scripts: Sequence[str] = (),
    classes: Sequence[str] = (),
    more_style: str | None = None,
) -> str:
    """Build a whole page. Its policy lets it load nothing, and run only its own `scripts`."""
    style = _style() + (_read(_HERE / more_style) if more_style else "")
    sources = [_script(name) for name in scripts]
    policy = f"default-src 'none'; base-uri 'none'; form-action 'none'; style-src {_hash(style)}"
    if sources:
        policy += f"; script-src {' '.join(map(_hash, sources))}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", style),
    )
    main = tag(".".join(["main", *classes]), *body)
    content = tag("body", main, *(tag("script", each, type="module") for each in sources))
    page = tag("html", head, content, lang=language)
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def sources_of_a_framed_report() -> tuple[str, str]:
    """Return a framed report's script and style hashes, since its parent's policy binds it too."""
    scripts = map(_script, ["framed.js", "report.js"])
    return " ".join(map(_hash, scripts)), _hash(_style())


def _style() -> str:
    return _read(_TABLE / "cards.css") + _read(_HERE / "report.css")


def _script(name: str) -> str:
    """Return a script to inline. That can import nothing, so the replay's follows cards.js."""
    return (_read(_TABLE / "cards.js") if name == "report.js" else "") + _read(_HERE / name)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
