"""This module compiles the app's own modules once it has imported them, for its later starts.

Our files are unpacked afresh each time, so Python can't keep their bytecode itself. It is never
checked against its source, so it must be used only with the version that made it.
"""

import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""This is the header of a .pyc file that is valid whatever its source says (PEP 552)."""
_FOLDER = str(Path(__file__).parents[2])


class Compiler:
    """A `Compiler` puts stored bytecode in place, and makes what is missing a module at a time."""

    def __init__(self, stored: bytes) -> None:
        """`stored` is what `packed` gave, if anything."""
        self._compiled: dict[str, bytes] = marshal.loads(stored) if stored else {}
        for source, bytecode in self._compiled.items():
            path = Path(cache_from_source(source))
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(bytecode)

    def compile_one(self) -> bool:
        """Say whether there was a module left to compile."""
        for module in list(sys.modules.values()):
            source = getattr(module, "__file__", None) or ""
            is_ours = source.startswith(_FOLDER) and source.endswith(".py")
            if is_ours and source not in self._compiled:
                code = compile(Path(source).read_bytes(), source, "exec", dont_inherit=True)
                self._compiled[source] = _UNCHECKED + marshal.dumps(code)
                return True
        return False

    def packed(self) -> bytes:
        return marshal.dumps(self._compiled)
