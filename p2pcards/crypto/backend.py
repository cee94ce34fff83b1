"""This module chooses the libraries that do the arithmetic.

Everything above them is the same everywhere.
"""

import sys

if sys.platform == "emscripten":
    from p2pcards.crypto import in_browser as backend
else:
    from p2pcards.crypto import native as backend

__all__ = ["backend"]
