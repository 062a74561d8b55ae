"""Turns a Reddit comment, from the API, a dump or a table, into a record."""

import re
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from collection.records import Record

_GONE = {"[deleted]": "deleted", "[removed]": "removed", "[ removed by reddit ]": "removed"}
_TRUE = {"true", "1", "1.0", "yes", "sand", "ja"}
# A table holds `_meta` as JSON or as Python prints it.
_DELETED_LATER = re.compile(r"was_deleted_later\W+true", re.IGNORECASE)
# What the tools that overwrite a user's history leave in place of the comment.
_OVERWRITTEN = re.compile(
    r"mass deleted and anonymi[sz]ed with|has been overwritten by|^deleted\s+\^+\d", re.IGNORECASE
)
# Case matters: Talbot and abbot are people.
_BOT_NAME = re.compile(r"^AutoModerator$|-ModTeam$|(?:[-_]bot|Bot|BOT)[-_\d]*$")
_BOT_SIGNATURE = re.compile(
    r"(?:^|[*^(_.!|] ?)(?:I(?:'m|[ ^]+am)[ ^]+a|Jeg[ ^]+er[ ^]+en)[ ^]+bot\b", re.MULTILINE
)
_MENTION = re.compile(r"(?<![\w/@.\\-])[\w-](?:[\w-]|\\_){2,19}(?![\w/-])")
_ADDRESSED = re.compile(r"(?<!\w)(u/|@)([\w-]{3,20})", re.ASCII)
# An account called Hygge or hunden cannot be told from the word.
_UNLIKE_A_WORD = re.compile(r"[A-Za-z].*[\d_]|[\d_].*[A-Za-z]|[a-z]-?[A-Z]|[A-Za-z-]{12}")


def comment_record(row: Mapping[str, Any]) -> Record | str:
    """The comment without its author, or the reason to drop it."""
    body = _cell(row, "body", strip=False)
    if not body.strip():
        return "empty"
    if reason := _GONE.get(body.strip().lower()):
        return reason
    if _is_deleted(row) or (("deleted" in body or "overw" in body) and _OVERWRITTEN.search(body)):
        return "deleted"
    if _BOT_NAME.search(_cell(row, "author")) or ("bot" in body and _BOT_SIGNATURE.search(body)):
        return "bot"
    return Record(
        text=_unescaped(body),
        domain="reddit",
        source="reddit",
        source_id=_cell(row, "id").removeprefix("t1_"),
        thread=_thread(row),
        markup="markdown",
    )


class Participants:
    """Who lately wrote or was addressed in which thread, held only while a source is being read.

    People address each other by bare account name. Putting `u/` before it lets the anonymiser
    recognise it.
    """

    _MOST = 50_000

    def __init__(self) -> None:
        self._threads: OrderedDict[str, set[str]] = OrderedDict()
        self._count = 0

    def note(self, row: Mapping[str, Any]) -> None:
        thread, body = _thread(row), _cell(row, "body", strip=False)
        accounts = [_cell(row, "author").rpartition("/")[2].removeprefix("@")[:20]]
        if "u/" in body or "@" in body:
            # Brands have an @ too, and outside a thread one would mask them in the whole file.
            addressed = _ADDRESSED.findall(body.replace("\\_", "_"))
            accounts += (name for sign, name in addressed if thread or sign == "u/")
        found = {account.lower() for account in accounts if _UNLIKE_A_WORD.search(account)}
        if not found:
            return
        names = self._threads.setdefault(thread, set())
        self._threads.move_to_end(thread)
        self._count += len(found - names)
        names |= found
        while self._count > self._MOST:
            self._count -= len(self._threads.popitem(last=False)[1])

    def marked(self, row: Record | str) -> Record | str:
        if isinstance(row, str) or not (names := self._threads.get(row.thread)):
            return row
        if names.isdisjoint(_MENTION.findall(row.text.lower().replace("\\_", "_"))):
            return row

        def mark(word: re.Match[str]) -> str:
            return f"u/{word[0]}" if word[0].lower().replace("\\_", "_") in names else word[0]

        return replace(row, text=_MENTION.sub(mark, row.text))


def subreddit_name(typed: str) -> str:
    """The bare name from `Denmark`, `r/Denmark` or the subreddit's address."""
    return re.sub(r"^(?:.*/)?r/", "", typed.strip(), flags=re.IGNORECASE).strip("/")


def _cell(row: Mapping[str, Any], name: str, strip: bool = True) -> str:
    value = row.get(name)
    text = "" if value is None else str(value)
    return text.strip() if strip else text


def _thread(row: Mapping[str, Any]) -> str:
    return (_cell(row, "link_id") or _cell(row, "submission_id")).removeprefix("t3_")


def _is_deleted(row: Mapping[str, Any]) -> bool:
    flags = ("is_deleted", "_meta.was_deleted_later")
    if any(_cell(row, flag).lower() in _TRUE for flag in flags):
        return True
    return bool(_DELETED_LATER.search(_cell(row, "_meta")))


def _unescaped(body: str) -> str:
    """Older dumps escape every <, > and &, which hides quoted replies from a Markdown parser."""
    if "&" not in body or "<" in body or ">" in body:
        return body
    return body.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
