"""Runs the files of deploy/systemd and deploy/nginx. Only their folders and ports are replaced."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from deploy.local.ports import free_port
from tests.support.certificates import make_certificate
from tests.support.command import ENVIRONMENT, ROOT

UNITS = ROOT / "deploy/systemd"
# These stand in for nginx's defaults of a minute and a megabyte, so that a test soon finds any that the site keeps.
IMPATIENCE_S = 1
_NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/nginx.log;
events {{}}
http {{
    access_log off; client_body_temp_path {folder}; proxy_temp_path {folder};
    fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
    client_max_body_size 1k; client_body_timeout {s}s;
    proxy_read_timeout {s}s; grpc_read_timeout {s}s; grpc_send_timeout {s}s;
    include {folder}/rentier.conf;
}}
"""


def program(name):
    found = shutil.which(name, path=f"{ROOT}/.tools/bin:{os.environ['PATH']}:/usr/sbin")
    assert found, f"These tests need {name}, which .ci/install installs."
    return found


class Machine:
    def __init__(self, folder):
        self.folder, self.ports = folder, {usual: free_port() for usual in (80, 443, 7600, 7680, 9600)}
        self.data, self.backups = folder / "rentier", folder / "rentier-backups"
        self.address, self.site = f"127.0.0.1:{self.ports[443]}", f"https://127.0.0.1:{self.ports[443]}"
        self.certificate, key = make_certificate(folder / "site")
        (folder / "games.example.org").mkdir()
        shutil.copy(self.certificate, folder / "games.example.org/fullchain.pem")
        shutil.copy(key, folder / "games.example.org/privkey.pem")

    def text_of(self, file):
        text = file.read_text().replace("/opt/rentier/bin", str(Path(sys.executable).parent))
        text = re.sub(r"/var/lib|/etc/letsencrypt/live", str(self.folder), text)
        text = re.sub(r"(?<=127\.0\.0\.1:)\d+", lambda port: str(self.ports[int(port[0])]), text)
        text = re.sub(r" *listen \[::\].*\n", "", text)
        return re.sub(r"(?<= listen )\d+", lambda port: f"127.0.0.1:{self.ports[int(port[0])]}", text)

    def commands_of(self, unit):
        """Each ExecStart as systemd would run it: the arguments of `subprocess.Popen`."""
        lines = self.text_of(UNITS / unit).splitlines()

        def values(key):
            return [line.partition("=")[2] for line in lines if line.startswith(f"{key}=")]

        for name in " ".join(values("StateDirectory")).split():
            (self.folder / name).mkdir(int(*values("StateDirectoryMode"), 8), exist_ok=True)
        for name, _, source in (each.partition(":") for each in values("LoadCredential")):
            shutil.copy(source, self.folder / name)
        settings = dict(each.replace("%d", str(self.folder)).split("=", 1) for each in values("Environment"))
        common = {"env": ENVIRONMENT | settings, "umask": int(*values("UMask"), 8), "cwd": "/"}
        return [
            {"args": shlex.split(line.replace("$$", "$").replace("%%", "%")), **common} for line in values("ExecStart")
        ]

    @contextmanager
    def server(self):
        [command] = self.commands_of("rentier.service")
        with _running(self._is_ready, **command):
            yield

    @contextmanager
    def runner(self):
        [command] = self.commands_of("rentier-runner.service")
        with _running(lambda: True, **command):
            yield

    @contextmanager
    def proxy(self):
        (self.folder / "rentier.conf").write_text(self.text_of(ROOT / "deploy/nginx/rentier.conf"))
        (main := self.folder / "nginx.conf").write_text(_NGINX.format(folder=self.folder, s=IMPATIENCE_S))
        with _running(self._has_a_proxy, args=[program("nginx"), "-e", "stderr", "-c", main]):
            yield

    def monitored(self, path):
        return httpx.get(f"http://127.0.0.1:{self.ports[9600]}{path}", trust_env=False, timeout=60)

    def _is_ready(self):
        return self.monitored("/readyz").is_success

    def _has_a_proxy(self):
        with socket.create_connection(("127.0.0.1", self.ports[443])):
            return True


@contextmanager
def _running(is_up, **command):
    with subprocess.Popen(**command) as process:
        try:
            while True:
                assert process.poll() is None
                try:
                    if is_up():
                        break
                except (ConnectionError, httpx.ConnectError):
                    pass
                time.sleep(0.1)
            yield
        finally:
            process.terminate()
    assert process.returncode == 0
