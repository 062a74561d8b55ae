"""Turns Markdown and HTML into plain prose, and finds markup that is left in a text."""

from collection.clean.leftovers import leftover_markup
from collection.clean.prose import clean

__all__ = ["clean", "leftover_markup"]
