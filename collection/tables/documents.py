"""Text, Markdown and HTML files, each of which is one text."""

from collections.abc import Iterator, Mapping

from collection.tables.storage import File
from collection.tables.table import Row, Table, too_long
from kohera import limits
from kohera.languages import Language

HTML_SUFFIXES = (".html", ".htm")
DOCUMENT_SUFFIXES = (".txt", ".md", ".markdown", *HTML_SUFFIXES)
FILE_COLUMN = "from file"


def open_documents(
    name: str, files: list[File], language: Language, chosen: Mapping[str, str]
) -> Table:
    def rows() -> Iterator[Row]:
        for number, file in enumerate(files, 1):
            with file.open_text(file.encoding(language)) as stream:
                text = stream.read(limits.TEXT_CHARACTERS + 1)
            if len(text) > limits.TEXT_CHARACTERS:
                raise too_long(file.name)
            yield Row(number, [file.name, text.rstrip()], f"{name}, file")

    return Table(name, [FILE_COLUMN, "text"], rows, chosen)


def are_documents(table: Table) -> bool:
    return table.columns == [FILE_COLUMN, "text"]
