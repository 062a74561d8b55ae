"""Starting Kohera's processes so that none outlives its parent."""

import os
import signal
import subprocess
import sys
import threading
import time


def spawn(*arguments: str, own_group: bool = False) -> subprocess.Popen[bytes]:
    """Start `kohera.server.child`, holding the pipe whose closing tells it to stop."""
    return subprocess.Popen(
        # -P keeps the working directory's files from being imported.
        [sys.executable, "-P", "-m", "kohera.server.child", *arguments],
        stdin=subprocess.PIPE,
        process_group=0 if own_group else None,
    )


def stop_with_parent() -> None:
    """The system closes the parent's end of the pipe however the parent dies."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        leader = os.getpgrp() == os.getpid()
        for signal_number in (signal.SIGTERM, signal.SIGKILL):
            (os.killpg if leader else os.kill)(os.getpid(), signal_number)
            time.sleep(5)

    threading.Thread(target=watch, daemon=True).start()
