"""Limits on input. Each is far above real use, and docs/files.md lists them."""

UPLOAD_BYTES = 1024**3
UPLOAD_FILES = 500  # each may be held open, and many systems allow a process 1,024
UNPACKED_BYTES = 4 * 1024**3  # what a zip or a Parquet file may expand to
UNPACKED_RATIO = 200  # prose packs about 3 to 1; applies past ROW_BYTES
IN_MEMORY_BYTES = 1024**3  # a workbook or a JSON document cannot be streamed
SHEET_CELLS = 30_000_000
COLUMNS = 2_000
ROW_BYTES = 16 * 1024**2
TEXT_CHARACTERS = 100_000
JSON_DEPTH = 64
