"""This module has the files of the checker, a static site that audits with a phone's engine."""

from p2pcards.server import policies
from p2pcards.server.assets import FRONTEND
from p2pcards.server.phones import runtime
from p2pcards.server.phones.bundle import bundle, read_all
from p2pcards.server.phones.files import ENGINE, fetched, scripts_and_styles, words


def checker_site() -> dict[str, bytes]:
    """Return the checker's files by path. It runs a phone's engine, so those licences go too."""
    ours = {
        name: content
        for name, content in scripts_and_styles().items()
        if name.startswith(("checker/", "core/", "phone/", "styles/", "icon.svg"))
    }
    page = (FRONTEND / "checker" / "index.html").read_text(encoding="utf-8")
    index = {"index.html": page.replace("{policy}", policies.for_the_checker()).encode()}
    paths = [*runtime.FOLDER.glob("licences/*"), *runtime.FOLDER.glob("python/*/licenses/*")]
    licences = read_all((f"fetched/{p.relative_to(runtime.FOLDER).as_posix()}", p) for p in paths)
    return {ENGINE: bundle()} | ours | fetched() | licences | words() | index
