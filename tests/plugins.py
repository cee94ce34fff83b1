"""Plug-ins as if they were installed: the example, release 1.0's example, and variants of them."""

import importlib
import os
import shutil
import sys
from contextlib import contextmanager

from p2pcards.games import extras, registry
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "plugin"
EXAMPLE_OF_1_0 = ROOT / "tests" / "games" / "plugin_1_0" / "misere.py"
"""As it was released. Never edit it."""


def install(site, name="misere", files=None):
    """Copies the example under this name, then replaces or adds `files`. Returns its folder."""
    package = site / name
    shutil.copytree(EXAMPLE / "misere", package, ignore=shutil.ignore_patterns("__pycache__"))
    edit(package / "rules.py", 'name = "misere"', f'name = "{name}"')
    if name != "misere":
        edit(package / "rules.py", 'title = "Misère"', f'title = "{name}"')
    for path, text in (files or {}).items():
        (package / path).write_text(text, "utf-8")
    _register(site, name)
    return package


def install_1_0(site):
    """Returns its one module."""
    _register(site, "misere")
    return site / os.path.basename(shutil.copy(EXAMPLE_OF_1_0, site))


def install_example(site, name):
    """Hearts or Crazy Eights, as they are."""
    ignore = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(ROOT / "examples" / name / name, site / name, ignore=ignore)
    _register(site, name, name.capitalize())
    return package


def example(name):
    """The class of one of those, with nothing installed."""
    return getattr(importlib.import_module(f"examples.{name}.{name}.rules"), name.capitalize())


def edit(path, old, new):
    source = path.read_text("utf-8")
    assert old in source
    path.write_text(source.replace(old, new), "utf-8")


def environment(site):
    """For a process that is to find the plug-ins."""
    return {"PYTHONPATH": str(site)}


@contextmanager
def found_in(site):
    """This process finds the plug-ins, and afterwards forgets them."""
    sys.path.insert(0, str(site))
    _forget()
    try:
        yield
    finally:
        sys.path.remove(str(site))
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(site)):
                del sys.modules[name]
        _forget()


def _register(site, name, rules="Misere"):
    info = site / f"p2pcards_{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: p2pcards-{name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[p2pcards.games]\n{name} = {name}:{rules}\n")


def _forget():
    importlib.invalidate_caches()
    registry._entry_points.cache_clear()
    registry._load.cache_clear()
    extras._warn_once.cache_clear()
