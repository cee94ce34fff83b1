"""This module lets each Python bot import the modules in its own folder, in one shared process.

Python keeps one module for each name. So if two bots each have a ``helper.py``, the later one's is
swapped into `sys.modules` while that bot runs. It keeps its plain name, under which a pickled model
looks for its classes.
"""

import importlib.util
import pkgutil
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import ClassVar

_NEVER_SWAPPED = {"p2pcards", "__main__", *sys.stdlib_module_names}
_INSTALLED = {"site-packages", "dist-packages"}


class Neighbours:
    """`Neighbours` are the modules in a bot's folder. Only a library's names come before theirs."""

    _lock: ClassVar[AbstractContextManager[object] | None] = None
    """Once any names clash, bots on several threads must take turns."""

    def __init__(self, folder: Path, aliases: Iterable[str]) -> None:
        """`aliases` are any further names under which the folder's files will be imported."""
        self._folder, self._finder = folder, pkgutil.get_importer(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        with Neighbours._lock or nullcontext():
            names = {*aliases, *_names_in(folder)} - _NEVER_SWAPPED
            self._clashing = {name for name in names if self._is_taken(name)}
        self._modules: dict[str, ModuleType] = {}
        if self._clashing and Neighbours._lock is None:
            Neighbours._lock = threading.RLock()

    @contextmanager
    def swapped_in(self) -> Iterator[None]:
        """Have each name mean this folder's module, for as long as the bot's code runs."""
        with Neighbours._lock or nullcontext():
            if not self._clashing:
                yield
                return
            others = self._swap(self._modules)
            sys.meta_path = [self, *sys.meta_path]  # A new list: another thread may be importing.
            try:
                yield
            finally:
                sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
                self._modules = self._swap(others)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Find a module whose name clashes. Python calls this while we are on `sys.meta_path`."""
        return self._own(name) if name in self._clashing else None

    def _own(self, name: str) -> ModuleSpec | None:
        return self._finder.find_spec(name) if self._finder else None

    def _is_taken(self, name: str) -> bool:
        """Say whether importing this name would give another bot's module, or the caller's."""
        try:
            found = importlib.util.find_spec(name)
        except (ImportError, ValueError):  # A module that was made by hand has no spec.
            return False
        own = self._own(name)
        if found and found.origin and own and not own.origin:
            return False  # As always, a folder with no __init__.py gives way to a real module.
        place = found and next(iter(found.submodule_search_locations or ()), found.origin)
        if not place or _INSTALLED.intersection(Path(place).parts):
            return False
        return Path(place).parent.resolve() != self._folder

    def _swap(self, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
        """Put these modules in place of those whose names clash, and return those."""
        taken = {name: sys.modules.pop(name) for name in self._clashing if name in sys.modules}
        if packages := tuple(f"{name}." for name in taken if "__path__" in vars(taken[name])):
            inner = [name for name in list(sys.modules) if name.startswith(packages)]
            taken |= {name: sys.modules.pop(name) for name in inner}
        sys.modules.update(modules)
        return taken


def _names_in(folder: Path) -> Iterator[str]:
    """Yield the name of each module and package, even of one with no ``__init__.py``."""
    yield from (module.name for module in pkgutil.iter_modules([str(folder)]))
    yield from filter(str.isidentifier, (file.parent.name for file in folder.glob("*/*.py")))
