"""A browser's traffic without the browser: one kept connection, cookies, and the outbox's headers."""

import gzip
import re
import socket
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from rules.ids import new_id


def wait_for_news(stream: socket.socket) -> None:
    heard = b""
    while b"data: -" not in heard:
        # Heartbeats would keep this waiting for ever.
        if not (more := stream.recv(4096)) or heard.count(b"data:") > 1:
            raise RuntimeError(f"A stream brought no news: {heard[:100]!r}")
        heard += more


class Visitor:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._cookies = SimpleCookie()
        self._stamps: dict[str, str] = {}
        self._address = self._location = "/"
        self.seconds = 0.0

    def get(self, path: str) -> str:
        return self._request("GET", path, None, {})

    def open(self, path: str) -> str:
        self._address, self._stamps = path, {}
        return self._note_sections(self.get(path))

    def act(self, path: str, /, **form: str) -> str:
        headers = {
            "Action-Key": new_id(),
            "Page-Address": self._address,
            "Page-Sections": " ".join(f"{name}={stamp}" for name, stamp in self._stamps.items()),
        }
        return self._note_sections(self._request("POST", path, urlencode(form), headers))

    def sign_in(self, name: str, password: str, at: str = "/accounts/login/") -> str:
        """Also joins by an invitation's address."""
        return self.submit(at, username=name, password=password)

    def submit(self, path: str, /, **form: str) -> str:
        """Fills in an ordinary form, and gives the address that it leads to."""
        self.get(path)
        self._request("POST", path, urlencode(form), {}, 302)
        return self._location

    def open_stream(self, path: str) -> socket.socket:
        """Gives the connection once its first event has come."""
        stream = socket.create_connection(("127.0.0.1", self._connection.port), timeout=60)
        cookie = f"sessionid={self._cookies['sessionid'].value}"
        stream.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode())
        wait_for_news(stream)
        return stream

    def _note_sections(self, html: str) -> str:
        self._stamps.update(re.findall(r'data-section="(\w+)" data-stamp="(\w+)"', html))
        return html

    def _request(self, method: str, path: str, body: str | None, headers: dict[str, str], status: int = 200) -> str:
        cookies = {name: cookie.value for name, cookie in self._cookies.items()}
        headers |= {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        }
        if body is not None:
            headers |= {
                "Content-Type": "application/x-www-form-urlencoded",
                "X-CSRFToken": cookies["csrftoken"],
            }
        started = time.perf_counter()
        try:
            self._connection.request(method, path, body, headers)
            response = self._connection.getresponse()
        except ConnectionError:
            # The server closes a connection that stood idle.
            self._connection.close()
            started = time.perf_counter()
            self._connection.request(method, path, body, headers)
            response = self._connection.getresponse()
        content = response.read()
        self.seconds = time.perf_counter() - started
        if response.status != status:
            raise RuntimeError(f"{method} {path} answered {response.status}: {content[:200]!r}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        self._location = response.headers.get("Location", "")
        is_packed = response.headers.get("Content-Encoding") == "gzip"
        return (gzip.decompress(content) if is_packed else content).decode(errors="replace")
