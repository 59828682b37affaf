"""A real server on loopback, and Chromium to visit it. Benchmarks and scripts use these too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from playground.scene.files import to_link

ROOT = Path(__file__).parents[2]
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(
        executable_path=chromium_path(), args=[*QUIET_CHROMIUM, *flags]
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(
        self, base="", command=(sys.executable, "-m", "streamlit", "run", "app.py"), cwd=ROOT
    ):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}/{base}".rstrip("/") + "/"
        flags = [
            f"--server.port={self.port}",
            "--server.headless=true",
            f"--server.baseUrlPath={base}",
        ]
        self._command, self._cwd = [*command, *flags], cwd
        self._log = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._log.close()

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, stdout=self._log, stderr=self._log
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(self.url + "_stcore/health", timeout=1).close()
                return
            except OSError:
                time.sleep(0.1)  # between polls of the health check
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def link(self, scene):
        return f"{self.url}?scene={to_link(scene)}"
