"""This module keeps the code that imports compile, so that the app's later starts compile nothing.

Pyodide imports its standard library from a zip of sources, for which Python keeps no bytecode, and
compiling is most of an import's time. What is kept must be used only with the same sources.
"""

import marshal
import zipimport
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any


class Bytecode:
    """`Bytecode` stands in for the compiler in both of Python's importers."""

    def __init__(self, stored: bytes) -> None:
        self._by_path: dict[str, bytes] = marshal.loads(stored) if stored else {}
        self._has_news = False
        importers: tuple[Any, Any] = zipimport, SourceFileLoader
        from_zip, from_file = importers[0]._compile_source, importers[1].source_to_code
        importers[0]._compile_source = lambda path, source: self._code(path, from_zip, path, source)
        importers[1].source_to_code = lambda loader, source, path: self._code(
            path, from_file, loader, source, path
        )

    def news(self) -> bytes | None:
        """Return all that is to be stored, if anything was compiled since the last call."""
        has_news, self._has_news = self._has_news, False
        return marshal.dumps(self._by_path) if has_news else None

    def _code(self, path: str, compiler: Callable[..., CodeType], *arguments: object) -> CodeType:
        if path not in self._by_path:
            self._by_path[path], self._has_news = marshal.dumps(compiler(*arguments)), True
        code: CodeType = marshal.loads(self._by_path[path])
        return code
