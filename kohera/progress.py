"""How long work reports on itself, whether it runs in a job, a command or a notebook."""


class Progress:
    """Reports nothing. Jobs and commands pass a subclass; calling it often is cheap."""

    def update(self, stage: str, done: int = 0, total: int = 0) -> None:
        """Name the current stage. A total of 0 means that it is unknown."""

    def log(self, line: str) -> None:
        """Record a line worth keeping. It must hold no corpus text and no credential."""

    def confirm(self) -> None:
        """Call inside the transaction that publishes a result.

        Raises if the job has meanwhile been cancelled or given to another worker.
        """


SILENT = Progress()
