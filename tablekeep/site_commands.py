"""`tablekeep serve` and `tablekeep demo`, which both make the site's data folder and database first."""

import contextlib
import gc
import secrets
import socket
import sys
from ctypes.util import find_library

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connections
from django.urls import reverse

from tablekeep import folders, network

_PRINT_PACKAGES = "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-droid-fallback"


def serve(host: str, port: int) -> int:
    listener = _listen(host, port)
    _allow_many_connections()
    _prepare()
    # These need Django to be set up.
    from accounts import first_run
    from tablekeep.asgi import Server
    from tablekeep.static_files import collect_if_changed

    collect_if_changed()
    port = listener.getsockname()[1]
    if host in ("0.0.0.0", "::"):
        here, shared = _url("localhost", port), network.likeliest_address(network.own_addresses())
        settings.NETWORK_ADDRESS = _url(shared, port) if shared else ""
    else:
        here = _url(host, port)

    lines = [f"Tablekeep is at {here}/", f"Its data is in {folders.DATA}"]
    if settings.NETWORK_ADDRESS:
        lines.append(f"Phones on this network can open {settings.NETWORK_ADDRESS}/")
    elif host in ("127.0.0.1", "localhost", "::1"):
        lines.append("To let phones on your network in, start it with --host 0.0.0.0")
    if sys.platform == "linux" and not find_library("pangoft2-1.0"):
        lines.append(f"PDFs need Pango. On Debian or Ubuntu: sudo apt install {_PRINT_PACKAGES}")
    if first_run.is_pending():
        link = here + reverse("accounts:first_run", args=[first_run.token()])
        lines += ["", "Open this link to make the owner's account. It works once:", f"  {link}"]
    connections.close_all()

    server = Server()
    print("", *lines, "", "Stop it with Ctrl+C.", sep="\n", flush=True)
    # What was loaded so far stays for good, so the collector need not keep walking it.
    gc.freeze()
    gc.set_threshold(20_000)
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
    return 0


def demo(password: str | None) -> int:
    _prepare()
    from accounts.operations import NameTaken
    from tablekeep.demo.install import ACCOUNTS, install_with_accounts

    password = password or secrets.token_urlsafe(9)
    try:
        install_with_accounts(password)
    except NameTaken as taken:
        sys.exit(f"Nothing was added: the account “{taken}” is somebody's own. Set TABLEKEEP_DATA to another folder.")
    print(f"Added the demo. Sign in as {', '.join(ACCOUNTS)}.\nPassword: {password}")
    return 0


def _prepare() -> None:
    try:
        folders.make_data_folder()
    except OSError as fault:
        sys.exit(f"Cannot write to {folders.DATA}: {fault.strerror}. Set TABLEKEEP_DATA to another folder.")
    django.setup()
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as fault:
        sys.exit(f"Cannot open the database: {fault}")


def _listen(host: str, port: int) -> socket.socket:
    """Binding first means that a link is only printed once it works."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as fault:
        sys.exit(f"Cannot listen on {host}, port {port}: {fault.strerror}. Try another --port or --host.")
    # asyncio leaves Nagle's algorithm on for a socket made this way, which delays small answers by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Each stream is an open file, and the usual allowance is 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 10_240)), most))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
