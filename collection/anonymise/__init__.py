"""Replaces names and identifiers with numbered placeholders."""

from collection.anonymise.anonymiser import Anonymiser
from collection.anonymise.identifiers import find_identifiers
from collection.anonymise.placeholders import KINDS, next_placeholder
from collection.anonymise.spans import Masked, Span

__all__ = ["KINDS", "Anonymiser", "Masked", "Span", "find_identifiers", "next_placeholder"]
