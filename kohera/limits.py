"""Limits on input. Each is far above real use, and docs/files.md lists them."""

UPLOAD_BYTES = 1024**3
UNPACKED_BYTES = 4 * 1024**3  # what a zip or a Parquet file may expand to
# A spreadsheet or a JSON document cannot be streamed, so it is held in memory whole.
IN_MEMORY_BYTES = 1024**3
TEXT_CHARACTERS = 100_000
ROW_BYTES = 16 * 1024**2
JSON_DEPTH = 64
