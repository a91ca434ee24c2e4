"""Serve a built site to this computer alone."""

import contextlib
import functools
import http.server
import os
import threading
import webbrowser
from pathlib import Path
from typing import Any

from course_tools import CourseError

# A browser keeps answers by address, so the port is the same each time if it can be.
PORTS = range(8642, 8662)


class Files(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".css": "text/css"}  # Windows may say otherwise

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # so that a rebuild shows at once
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class Server(http.server.ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would take a port that is in use


def serve(folder: Path) -> None:
    with _listening(folder) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        if server.server_port != PORTS[0]:
            print(f"Port {PORTS[0]} is in use. Answers that were saved there will not show here.")
        print(f"The site is at {address}\nPress Ctrl+C to stop.", flush=True)
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _listening(folder: Path) -> http.server.HTTPServer:
    for port in PORTS:
        with contextlib.suppress(OSError):
            return Server(("127.0.0.1", port), functools.partial(Files, directory=folder))
    raise CourseError(f"Ports {PORTS[0]} to {PORTS[-1]} are all in use. Stop another server.")
