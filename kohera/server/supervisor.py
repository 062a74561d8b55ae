"""Keeps a set of processes running until it is told to stop."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from types import TracebackType
from typing import Self

from kohera.errors import KoheraError
from kohera.locks import lock
from kohera.server.processes import spawn

WORKERS = [("sweep",), ("worker", "default"), ("worker", "finetune")]


class Supervisor:
    def __init__(self) -> None:
        self.children: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}
        self.stopping = False
        self.running = lock("running", shared=True, refusal="A restore is under way. Wait for it.")

    def __enter__(self) -> Self:
        self.running.__enter__()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(self, "stopping", True))
        return self

    def start(self, *kinds: tuple[str, ...]) -> None:
        for arguments in kinds:
            self.children[arguments] = spawn(*arguments, own_group=True)

    def check(self) -> None:
        if any(child.poll() is not None for child in self.children.values()):
            raise KoheraError("The server stopped while it was starting. The lines above say why.")

    def keep_running(self) -> None:
        while not self.stopping:
            time.sleep(0.2)
            for arguments, child in self.children.items():
                if child.poll() is not None and not self.stopping:
                    print(f"Restarting {' '.join(arguments)}.", file=sys.stderr)
                    _signal_group(child, signal.SIGKILL)
                    time.sleep(1)
                    self.start(arguments)

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        for child in self.children.values():
            _signal_group(child, signal.SIGTERM)
        deadline = time.monotonic() + 8
        for child in self.children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            _signal_group(child, signal.SIGKILL)
            child.wait()
        self.running.__exit__(None, None, None)


def _signal_group(child: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)
