"""A static host that gzips what it sends, and knows only the commonest media types.

python -m tests.app.host FOLDER ADDRESS PORT [CERTIFICATE KEY]
"""

import functools
import gzip
import ssl
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}


@functools.cache
def zipped(content):
    return gzip.compress(content, 6)


class Host(ThreadingHTTPServer):
    def __init__(self, folder, address="127.0.0.1", port=0, tls=None):
        super().__init__((address, port), Handler)
        self.folder, self.types = Path(folder), dict(TYPES)
        self.address = f"http{'s' * bool(tls)}://{address}:{self.server_port}/"
        self.asked, self.bytes_sent, self.bytes_unzipped = [], 0, 0
        self.tamper = lambda path, content: content
        """A test may change what is sent. None makes a file missing."""
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(
                self.socket, server_side=True, do_handshake_on_connect=False
            )

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, unquote(urlsplit(self.path).path).lstrip("/")
        host.asked.append(name)
        path = host.folder / name
        path = path / "index.html" if path.is_dir() else path
        is_there = ".." not in name and path.is_file()
        content = host.tamper(name, path.read_bytes()) if is_there else None
        if content is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", host.types.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Encoding", "gzip")
        host.bytes_unzipped += len(content)
        content = zipped(content)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        host.bytes_sent += len(content)
        with suppress(ConnectionError):
            self.wfile.write(content)
        return None

    def log_message(self, *_):
        pass


@contextmanager
def served(folder, **how):
    host = Host(folder, **how)
    threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


if __name__ == "__main__":
    folder, address, port, *tls = sys.argv[1:]
    host = Host(folder, address, int(port), tls)
    print(host.address, flush=True)
    host.serve_forever()
