"""Runs `tablekeep` in a fork of a process that has loaded the libraries, which saves a second each time.

A fork has its own environment, settings, signals and exit status. It skips the interpreter's start and shutdown.
"""

import multiprocessing
import os
import runpy
import signal
import sys
from multiprocessing.connection import Connection

from campaigns.process_pool import FORECAST_POOL, POOL
from scripts.benchmark.servers import MANAGE
from tests.roomy_stack import with_room

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.tablekeep.preloaded"])


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, arguments, *, cwd, env, stdout, stderr):
        with Connection(os.dup(stdout.fileno())) as output, Connection(os.dup(stderr.fileno())) as errors:
            self._process = _FORKS.Process(target=_run, args=(arguments, cwd, env, output, errors))
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self):
        self._process.join()
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(arguments, cwd, env, output, errors):
    for pipe, descriptor in ((output, 1), (errors, 2)):
        with pipe:
            os.dup2(pipe.fileno(), descriptor)
    # uvicorn's workers reopen it by its number, and a fork's own is not inherited.
    sys.stdin = os.fdopen(0)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = [MANAGE[-1], *arguments]
    try:
        with_room(runpy.run_path, MANAGE[-1], run_name="__main__")
    finally:
        # An exit handler would stop its worker, but a fork runs none.
        POOL.close()
        FORECAST_POOL.close()
