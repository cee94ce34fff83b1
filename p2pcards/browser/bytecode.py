"""This module compiles the modules that the app has imported, so that later starts needn't.

Compiling is most of a start's time, since Pyodide's standard library is a zip of sources, and our
own files are unpacked afresh each time. The bytecode is never checked against its source, so it
must be used only with the version that made it.
"""

import io
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from typing import Any

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""This is the header of a .pyc file that is valid whatever its source says (PEP 552)."""


class Compiler:
    """A `Compiler` puts stored bytecode in place, and makes what is missing a module at a time."""

    def __init__(self, stored: bytes) -> None:
        """`stored` is what `of_our_files` gave, if anything."""
        self._library = next(path for path in sys.path if path.endswith(".zip"))
        self._zipped: dict[str, bytes] = {}
        self._ours: dict[str, bytes] = marshal.loads(stored) if stored else {}
        for source, bytecode in self._ours.items():
            path = Path(cache_from_source(source))
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(bytecode)

    def compile_one(self) -> bool:
        """Say whether there was a module left to compile."""
        for module in list(sys.modules.values()):
            spec: Any = getattr(module, "__spec__", None)
            source = (spec and spec.origin) or ""
            kept = self._zipped if source.startswith(self._library) else self._ours
            if source.endswith(".py") and source not in kept:
                code = compile(spec.loader.get_data(source), source, "exec", dont_inherit=True)
                kept[source] = _UNCHECKED + marshal.dumps(code)
                return True
        return False

    def of_our_files(self) -> bytes:
        return marshal.dumps(self._ours)

    def standard_library(self) -> bytes:
        """Return the zip that Python started from, with the new bytecode beside its sources."""
        import zipfile  # A start that compiles nothing has no need of it.

        packed = io.BytesIO(Path(self._library).read_bytes())
        with zipfile.ZipFile(packed, "a") as library:
            for source, bytecode in self._zipped.items():
                library.writestr(source.removeprefix(f"{self._library}/") + "c", bytecode)
        return packed.getvalue()
