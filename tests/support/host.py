"""A plain static host on this computer, which neither compresses nor sets caching headers."""

import contextlib
import functools
import http.server
import threading


class Files(http.server.SimpleHTTPRequestHandler):
    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        with contextlib.suppress(ConnectionError):
            outputfile.write(content)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosting(folder):
    """Yield a server with an `address`. Its list `sent` gains the path and size of each file."""
    handler = functools.partial(Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.address, server.sent = f"http://127.0.0.1:{server.server_port}/", []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
