"""The system's own Firefox, driven through WebDriver BiDi. Playwright needs a build of its own."""

import contextlib
import json
import re
import shutil
import subprocess
import tempfile

import websocket

from tests.support.required import missing


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        """Call a JavaScript function on plain data, and wait for its result."""
        call = f"Promise.resolve(({function})({json.dumps(argument)})).then(JSON.stringify)"
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]


@contextlib.contextmanager
def firefox():
    """Yield a tab of a headless Firefox."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        missing("no Firefox on PATH: install firefox-esr")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, "--headless", "--no-remote", "--profile", profile]
        command += ["--remote-debugging-port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                found = (re.search(r"ws://\S+", line) for line in process.stderr)
                address = f"{next(filter(None, found))[0]}/session"
                yield Tab(websocket.create_connection(address, 300, suppress_origin=True))
            finally:
                process.terminate()
