"""Identifiers with a fixed shape: a bounded regular expression and a validator each."""
