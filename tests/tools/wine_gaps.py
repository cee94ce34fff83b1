"""Stands in for what wine 8 lacks. tests/tools/wine makes this its Python's sitecustomize.

It changes nothing in p2pcards, and real Windows needs none of it.
"""

import sys
from importlib.machinery import PathFinder


class MendTrio:
    """At its start trio asks Winsock for a socket's handle in two ways, and wine knows only one."""

    def find_spec(self, name, path, target=None):
        if name != "trio._core._io_windows":
            return None
        spec = PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_mend(module):
            load(module)
            ask_for_the_base = module._get_underlying_socket
            module._get_underlying_socket = lambda sock, which=None: ask_for_the_base(sock)

        spec.loader.exec_module = load_and_mend
        return spec


sys.meta_path.insert(0, MendTrio())
sys.modules["_wmi"] = None  # It crashes wine. Without it, platform asks in older ways.
