"""The entry point of each kind of process: the web server, a Celery worker, the sweep or a job."""

import os
import signal
import sys
import time
import warnings

from kohera.cli import setup
from kohera.server.processes import stop_with_parent

# Annotators come first, then ordinary jobs, then fine-tuning.
NICENESS = {"default": 5, "finetune": 19}
CONCURRENCY = {"default": 4, "finetune": 1}


def web(host: str, port: str, processes: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "kohera.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        workers=int(processes),
        blocking_threads=8,
        backpressure=1024,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_level=LogLevels.error,
    ).serve()


def worker(queue: str) -> None:
    os.nice(NICENESS[queue])
    # Threads that spin while they wait would take the processor from everyone else.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    setup()
    from celery.exceptions import SecurityWarning

    from kohera.celery import app

    # It warns root against pickled messages, which Kohera never accepts.
    warnings.simplefilter("ignore", SecurityWarning)

    app.worker_main(
        [
            *["--quiet", "worker", "--pool=threads", "--loglevel=ERROR"],
            *[f"--queues={queue}", f"--concurrency={CONCURRENCY[queue]}"],
            *["--without-gossip", "--without-mingle", "--without-heartbeat"],
        ]
    )


def sweep() -> None:
    _exit_on_terminate()
    setup()
    from kohera.jobs.sweep import Sweep, report_stopped

    steps = Sweep()
    try:
        while True:
            steps.tick()
            time.sleep(0.2)
    finally:
        report_stopped()


def job(job_id: str, token: str) -> None:
    _exit_on_terminate()
    setup()
    from kohera.jobs.execution import execute

    execute(int(job_id), token)


def _exit_on_terminate() -> None:
    """Leave by an exception, so that unfinished work is cleared away."""

    def leave(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the clearing short
        sys.exit(128 + number)

    signal.signal(signal.SIGTERM, leave)


if __name__ == "__main__":
    stop_with_parent()
    kinds = {kind.__name__: kind for kind in (web, worker, sweep, job)}
    kinds[sys.argv[1]](*sys.argv[2:])
