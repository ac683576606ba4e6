"""Starts servers for a measurement, and stops them after it."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

PASSWORD = "a throwaway password"


class Server(NamedTuple):
    port: int
    process: subprocess.Popen[bytes]

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])) / 1024

    def threads(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "nlwp=", "-p", str(self.process.pid)]))


@contextmanager
def demo_site(folder: str) -> Iterator[Server]:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment["TABLEKEEP_DATA"] = folder
    demo = [sys.executable, "manage.py", "demo", "--password", PASSWORD]
    subprocess.run(demo, env=environment, check=True, stdout=subprocess.DEVNULL)
    with _serving(["manage.py", "serve", "--port"], environment) as server:
        yield server


@contextmanager
def baseline(folder: str) -> Iterator[Server]:
    with _serving(["-m", "scripts.benchmark.baseline", folder], dict(os.environ)) as server:
        yield server


@contextmanager
def _serving(arguments: list[str], environment: dict[str, str]) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, *arguments, str(port)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while not _is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} stopped")
                time.sleep(0.1)
            yield Server(port, process)
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
