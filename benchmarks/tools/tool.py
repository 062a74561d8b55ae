"""What a benchmark needs of an annotation tool, and how its server is run."""

import os
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.tools.client import HOST, Client, RequestFailed

START_LIMIT = 300


class Annotator(ABC):
    """A signed-in account that sends the requests that the tool's rating page sends."""

    def __init__(self, name: str, client: Client) -> None:
        self.name, self.client = name, client

    @abstractmethod
    def current(self) -> str:
        """The id of the text that opening the page would show."""

    @abstractmethod
    def rate(self, text: str, rating: int) -> None:
        """Return once the server has acknowledged the rating."""

    @abstractmethod
    def advance(self) -> str:
        """Get the text that follows a rating, and return its id."""


class Tool(ABC):
    name: str
    login_page: str
    rating_page: str
    text_selector: str
    advance_key: str | None = None  # for a tool whose rating keys only select

    def __init__(self, executable: Path, home: Path) -> None:
        self.executable, self.home = str(executable), home
        home.mkdir(parents=True, exist_ok=True)
        # Nothing is inherited, so that every tool runs with its default settings.
        self.environment = {"PATH": os.defpath, "HOME": str(home), "TMPDIR": str(home)}
        with socket.create_server((HOST, 0)) as probe:
            self.port: int = probe.getsockname()[1]

    @abstractmethod
    def server_arguments(self) -> list[str]: ...

    @abstractmethod
    def set_up(self, texts: Iterable[str]) -> float:
        """Make a new site with these unrated texts. Returns the seconds of its first start."""

    @abstractmethod
    def sign_up(self, name: str) -> Annotator: ...

    @abstractmethod
    def stored(self) -> list[tuple[str, str]]:
        """The annotator and text of each rating that the tool holds."""

    def wanted(self, text: str) -> int:
        """How many ratings the text should get."""
        return 1

    @contextmanager
    def serve(self) -> Iterator[float]:
        """Run the server, and yield the seconds until its login page answered."""
        with (self.home / "server.log").open("wb") as log:
            began = time.perf_counter()
            self.server = subprocess.Popen(
                [self.executable, *self.server_arguments()],
                cwd=self.home,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            while not self._answers():
                if self.server.poll() is not None or time.perf_counter() > began + START_LIMIT:
                    output = (self.home / "server.log").read_text()[-2000:]
                    raise SystemExit(f"{self.name} did not start:\n{output}")
                time.sleep(0.01)
            yield time.perf_counter() - began
        finally:
            self.server.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.server.wait(15)
            self.server.kill()
            self.server.wait()

    def cpu_seconds(self) -> float:
        server, total = psutil.Process(self.server.pid), 0.0
        for process in [server, *server.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

    def peak_megabytes(self) -> float:
        """Of the server's first process. Linux only."""
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def wait_until_idle(self) -> None:
        """Workers may still be starting after the server answers."""
        for _ in range(30):
            before = self.cpu_seconds()
            time.sleep(0.5)
            if self.cpu_seconds() - before < 0.05:
                return

    def _answers(self) -> bool:
        try:
            Client(self.port).get(self.login_page)
        except RequestFailed:
            return False
        return True
