"""The one exception whose message is meant for users."""


class KoheraError(Exception):
    """Says in one line what happened and what to do. Commands, pages and jobs show it as is."""
