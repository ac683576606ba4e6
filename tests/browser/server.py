"""A real `manage.py serve`, and the name under which the browser reaches it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

from tablekeep import folders

# Browsers trust localhost as if it had HTTPS. Under this name they withhold what a home network's phones lack.
HOST = "tablekeep.test"
_SETTINGS = ("TABLEKEEP_", "DJANGO_", "DATABASE_URL")


class Server(NamedTuple):
    address: str
    # The links that it printed on starting.
    links: list[str]


@contextmanager
def serve(data_folder, **environment):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
    own = {"DJANGO_SETTINGS_MODULE": "tablekeep.settings", "TABLEKEEP_DATA": str(data_folder)}
    command = [sys.executable, folders.RESOURCES / "manage.py", "serve", "--port", "0"]
    with subprocess.Popen(command, env=inherited | own | environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            links = []
            for line in process.stdout:
                links += re.findall(r"http://\S+", line.replace("127.0.0.1", HOST))
                if "Ctrl+C" in line:
                    break
            assert links, "The server stopped before it printed its address."
            yield Server(links[0].rstrip("/"), links)
        finally:
            process.terminate()
