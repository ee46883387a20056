"""Showing a match in a browser while it is played. The server listens on the loopback interface alone."""

import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from broodcase.replays.recorder import Recording
from broodcase.viewer.page import match_json, page_around

LOOPBACK = "127.0.0.1"
_PATIENCE_SECONDS = 10  # a request for news waits this long, and then the page asks again


class LivePage:
    """Serves the page of one match at `url`, whose random part keeps other users and sites out.

    The match is packed only when the page has asked for more, and in the thread that plays it:

        with LivePage() as live:
            print(live.url)
            live.wait_for_viewer()
            result = play_match(game_map, configs, record_as=("ours", "theirs"), show=live.show)
            live.finish(result.recorders)
    """

    def __init__(self) -> None:
        self._folder = f"/{secrets.token_urlsafe(12)}/"
        self._server = _Server((LOOPBACK, 0), _Handler)
        self._server.page = self
        self.url = f"http://{LOOPBACK}:{self._server.server_address[1]}{self._folder}"
        self._wanted, self._delivered = threading.Event(), threading.Event()
        self._published = threading.Condition()
        self._edition, self._match, self._is_over = 0, b"", False

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def wait_for_viewer(self) -> None:
        """Until a browser has opened the page."""
        _wait_for(self._wanted)

    def show(self, recordings: Sequence[Recording]) -> None:
        """Call this often as the match goes on."""
        if self._wanted.is_set():
            self._publish(recordings, is_over=False)

    def finish(self, recordings: Sequence[Recording]) -> None:
        """Returns once the page has the whole match, or has been closed."""
        self._publish(recordings, is_over=True)
        self._delivered.wait(_PATIENCE_SECONDS)

    def answer(self, request: "_Handler") -> None:
        address = urlsplit(request.path)
        if address.path == self._folder:
            request.send(HTTPStatus.OK, page_around(None), "text/html; charset=utf-8")
        elif address.path == f"{self._folder}match":
            self._send_news(request, parse_qs(address.query).get("after", ["0"])[0])
        else:
            request.send(HTTPStatus.NOT_FOUND)

    def _send_news(self, request: "_Handler", known_edition: str) -> None:
        with self._published:
            self._wanted.set()
            is_new = self._published.wait_for(lambda: str(self._edition) != known_edition, _PATIENCE_SECONDS)
            match, is_over = self._match, self._is_over
        if not is_new:
            request.send(HTTPStatus.NO_CONTENT)
            return
        request.send(HTTPStatus.OK, match)
        if is_over:
            self._delivered.set()

    def _publish(self, recordings: Sequence[Recording], is_over: bool) -> None:
        traces = [recording.trace() for recording in recordings]
        match = match_json(traces, edition=self._edition + 1, is_over=is_over).encode()
        with self._published:
            self._edition, self._match, self._is_over = self._edition + 1, match, is_over
            self._wanted.clear()
            self._published.notify_all()


def _wait_for(event: threading.Event) -> None:
    while not event.wait(0.2):  # on Windows, an endless wait would not hear Ctrl-C
        pass


class _Server(ThreadingTCPServer):
    daemon_threads = True
    page: LivePage


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        with suppress(ConnectionError):  # the page was closed
            self.server.page.answer(self)

    def send(self, status: HTTPStatus, body: bytes = b"", content_type: str = "application/json") -> None:
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """Requests are not worth a line each on the terminal."""
