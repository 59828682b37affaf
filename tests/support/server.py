"""The app, nginx and Chromium on loopback. Benchmarks and scripts use these too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from playground.scene.files import to_link

ROOT = Path(__file__).parents[2]
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
APP = (sys.executable, "-m", "streamlit", "run", "app.py")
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
    """The app in a process of its own, for the length of a `with` block."""

    def __init__(self, base="", command=APP, cwd=ROOT, headless=True):
        self.port = free_port()
        self.url = f"http://localhost:{self.port}/{base}".rstrip("/") + "/"
        flags = [
            f"--server.port={self.port}",
            f"--server.baseUrlPath={base}",
            *["--server.headless=true"] * headless,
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


@contextmanager
def nginx(folder, copies):
    """nginx with the shipped configuration, of which only the ports change. Yields its address."""
    port, text = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    text = text.replace("listen 8080", f"listen 127.0.0.1:{port}")
    for shipped, copy in enumerate(copies, 8501):
        text = text.replace(f":{shipped} ", f":{copy.port} ")
    (file := Path(folder, "nginx.conf")).write_text(text)
    command = [NGINX or "nginx", "-p", folder, "-c", file]
    with Path(folder, "log").open("w") as log:
        if subprocess.run(command, stderr=log, check=False).returncode:
            raise RuntimeError(f"nginx did not start:\n{Path(folder, 'log').read_text()}")
    try:
        yield f"http://127.0.0.1:{port}/"
    finally:
        subprocess.run([*command, "-s", "stop"], check=True, capture_output=True)
