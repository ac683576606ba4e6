"""Runs `tablekeep` as its users do: in a process of its own, on a data folder of its own."""

import contextlib
import http.client
import os
import re
import subprocess
import sys
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))


def _process_options(folder, **more):
    ours = ("TABLEKEEP_", "DJANGO_", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {"cwd": folder, "env": environment | {"TABLEKEEP_DATA": str(folder / "data")} | more, "encoding": "utf-8"}


def run(folder, *args):
    return subprocess.run([*MANAGE, *args], capture_output=True, timeout=120, **_process_options(folder))


@contextlib.contextmanager
def serving(folder, command=MANAGE, **environment):
    """Gives what the server printed on starting."""
    options = _process_options(folder, **environment)
    with subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, **options) as server:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                line = server.stdout.readline()
                assert line, f"The server stopped after printing: {printed}"
                printed += line
            yield printed
        finally:
            server.terminate()


class Visitor:
    """Keeps cookies and follows no redirect."""

    def __init__(self, printed):
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", printed)[1])
        self.cookies = SimpleCookie()

    def connect(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def headers(self):
        token = self.cookies.get("csrftoken")
        return {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            "X-CSRFToken": token.value if token else "",
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def ask(self, path, /, **form):
        with self.connect() as connection:
            connection.request("POST" if form else "GET", path, urlencode(form) or None, self.headers())
            response = connection.getresponse()
            response.content = response.read()
        response.text = response.content.decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        return response

    def become_owner(self, printed):
        link = re.search(r"/accounts/first-run/\w+/", printed)[0]
        assert self.ask(link).status == 200
        assert self.ask(link, username="Owner", password="a long enough password").status == 302
        return link

    def static_files(self):
        """The status of each file that the sign-in page needs, and of each font that its styles name."""
        found = {path: self.ask(path) for path in re.findall(r'"(/static/[^"]+)"', self.ask("/accounts/login/").text)}
        for path, response in list(found.items()):
            for font in re.findall(r"""url\(["']?([\w./-]+)["']?\)""", response.text if path.endswith(".css") else ""):
                found[font] = self.ask(f"{path.rpartition('/')[0]}/{font}")
        return {path: response.status for path, response in found.items()}
