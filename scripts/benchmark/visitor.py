"""A browser's traffic without the browser: one kept connection, cookies, and the outbox's headers."""

import gzip
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from rules.ids import new_id


class Visitor:
    def __init__(self, port: int) -> None:
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._cookies = SimpleCookie()
        self._stamps: dict[str, str] = {}
        self._address = "/"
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

    def sign_in(self, name: str, password: str) -> None:
        self.get("/accounts/login/")
        self._request("POST", "/accounts/login/", urlencode({"username": name, "password": password}), {}, 302)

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
        is_packed = response.headers.get("Content-Encoding") == "gzip"
        return (gzip.decompress(content) if is_packed else content).decode(errors="replace")
