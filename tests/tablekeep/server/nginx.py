"""nginx with the manual's configuration, and its visitors."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from scripts.benchmark.servers import free_port, started, wait_until_listening
from tests.tablekeep.command import CHECKOUT, Visitor, serving

HOST = "games.example.org"
# What /etc/nginx/nginx.conf would supply. One process takes the servers strictly in turn.
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
    %s
}
"""


@contextmanager
def nginx(folder, upstreams):
    port, plain_port = free_port(), free_port()
    manual = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs" / "hosting.md").read_text(), re.DOTALL)[1]
    ours = {
        ":8000 ": f":{upstreams[0].port} ",
        ":8001 ": f":{upstreams[1].port} ",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        f"/etc/letsencrypt/live/{HOST}": str(folder),
    }
    for theirs, own in ours.items():
        assert theirs in manual
        manual = manual.replace(theirs, own)
    (folder / "nginx.conf").write_text(AROUND % manual)
    certify = f"req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN={HOST}"
    subprocess.run(["openssl", *certify.split()], cwd=folder, check=True, capture_output=True)
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with started([program, "-p", str(folder), "-c", str(folder / "nginx.conf")]) as process:
        wait_until_listening(process, port)
        yield SimpleNamespace(port=port, tls=ssl.create_default_context(cafile=folder / "fullchain.pem"))


@contextmanager
def two_servers_behind_nginx(tmp_path_factory, **environment):
    """Yields the servers and the proxy. They start together, so on an empty database both want to migrate."""
    environment["TABLEKEEP_PUBLIC_URL"] = f"https://{HOST}"
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        both = [serving(tmp_path_factory.mktemp("server"), **environment) for _ in range(2)]
        servers = list(threads.map(stack.enter_context, both))
        yield servers, stack.enter_context(nginx(tmp_path_factory.mktemp("nginx"), servers))


class Outsider(Visitor):
    """Comes by HTTPS, from an address that is not the proxy's."""

    def __init__(self, proxy, address="127.0.0.2", person=None):
        self._tls, self._source = proxy.tls, (address, 0)
        super().__init__(proxy, person)

    def connect(self):
        def open_socket():
            plain = socket.create_connection(("127.0.0.1", self.port), 60, self._source)
            # As `http.client` does, or a POST's body waits 40 ms behind its headers.
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sock = self._tls.wrap_socket(plain, server_hostname=HOST)

        connection = super().connect()
        connection.connect = open_socket
        return connection

    def headers(self):
        return super().headers() | {"Host": HOST, "Origin": f"https://{HOST}"}
