"""Finds names in Chinese, where neither a space nor a capital marks them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import TYPE_CHECKING

from collection.anonymise.chains import Mention
from collection.anonymise.names.chinese_odds import NameOdds, is_foreign
from collection.anonymise.names.recogniser import Memory
from collection.anonymise.placeholders import PLACEHOLDER
from collection.anonymise.spans import Span, merge

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

_SENTENCE = re.compile(r"[^。！？!?\n]{1,300}+[。！？!?]?")
_TITLE = re.compile(
    "老师|同学|同志|先生|女士|小姐|太太|医生|大夫|教授|校长|主任|经理|教练|教官|师傅|警官|律师|老板"
    "|阿姨|叔叔|伯伯|爷爷|奶奶|大爷|大妈|大叔|大哥|大姐|大姨|大婶|婆婆|妈妈|爸爸|某"
)
_NAMING = re.compile(r"(?:[我他她名字]叫|名字是|姓名[:：是]|联系人[:：是]?)\Z")
_SURNAMING = re.compile(r"[我他她师]姓\Z")
_LATIN = re.compile(r"[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,2}")
_SEPARATOR = re.compile("[·•・ ]")
_FAMILIAR = "小老阿"
# The vocabulary is stored by falling frequency. Below these ranks lie words such as "向" (towards)
# and "高兴" (glad), which only look like a surname and a name.
_GRAMMATICAL, _EVERYDAY = 2_500, 20_000
# The log odds that a full name needs when a cue introduces it, when the model finds it, and alone.
_CUED, _RECOGNISED, _ALONE = -3.0, 1.5, 4.0


class ChineseNames:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        words = [pipeline.vocab.strings[key] for key in pipeline.vocab.vectors.key2row]
        self._odds = NameOdds(words)
        self._ranks = {word: rank for rank, word in enumerate(words[:_EVERYDAY])}

    def find(self, texts: Sequence[str], memory: Memory) -> list[list[Span]]:
        # The model reads a pronoun for each placeholder, whatever its number.
        plain = [PLACEHOLDER.sub("他", text) for text in texts]
        split = [_SENTENCE.findall(text) for text in plain]
        unread = list(dict.fromkeys(s for text in split for s in text if (s,) not in memory))
        for sentence, doc in zip(unread, self._pipeline.pipe(unread, batch_size=64), strict=True):
            memory[sentence,] = list(self._names(doc))
        return [
            self._locate(text, {name for sentence in sentences for name in memory[sentence,]})
            for text, sentences in zip(texts, split, strict=True)
        ]

    def _names(self, doc: Doc) -> Iterator[str]:
        """The names in a sentence. A lone surname comes with the word that shows it is one."""
        text = doc.text
        people = {e.start_char: e.text for e in doc.ents if e.label_ == "PERSON"}
        yield from (name for name in people.values() if self._is_foreign(name))
        ends = {token.idx + len(token) for token in doc}
        for token in doc:
            start = token.idx
            if text[start] in _FAMILIAR and self._is_nickname(token.text, start in people):
                yield token.text
            elif self._odds.surname(text[start : start + 2]):
                yield from self._with_surname(text, start, ends, recognised=start in people)

    def _is_foreign(self, name: str) -> bool:
        return bool(is_foreign(name) or _LATIN.fullmatch(name)) and not _TITLE.match(name)

    def _is_nickname(self, word: str, recognised: bool) -> bool:
        """Such as "老王" and "小明", but not "小说" (a novel)."""
        if len(word) != 2 or word[0] == word[1] or _TITLE.match(word):
            return False
        if self._odds.surnames.get(word[1], -inf) > 2:
            return True
        needed = 0 if recognised else 1.2 if word not in self._ranks else 1.5
        return word[0] != "老" and self._odds.given(word[1]) > needed

    def _with_surname(
        self, text: str, start: int, ends: set[int], *, recognised: bool
    ) -> Iterator[str]:
        surname = self._odds.surname(text[start : start + 2])
        after = start + len(surname)
        if _SURNAMING.search(text, max(0, start - 2), start):
            yield f"姓{surname}"
        if title := _TITLE.match(text, after):
            rare = self._ranks.get(surname, inf) > _GRAMMATICAL
            odds = self._odds.surnames[surname]
            if odds > 2 or (rare and self._ranks.get(surname + title[0], inf) > 4 * _GRAMMATICAL):
                yield surname + title[0]
            return
        cued = _NAMING.search(text, max(0, start - 4), start)
        for end in (after + 2, after + 1):
            name = text[start:end]
            if (
                end > len(text)
                or name == surname * 2
                or (name in self._ranks and not (recognised or cued))
            ):
                continue
            needed = _RECOGNISED if recognised or _TITLE.match(text, end) else _ALONE
            # The segmenter often joins an unknown name to the next word, so that only costs odds.
            odds = self._odds.full(name) - (0 if end in ends else 1.5)
            if odds > (_CUED if cued else needed):
                yield name
                return

    def _locate(self, text: str, names: set[str]) -> list[Span]:
        """Every occurrence of the names, and of the given names among them."""
        given = {name[1:] for name in names if len(name) == 3 and self._odds.full(name) > -inf}
        parts = {part for name in names for part in _SEPARATOR.split(name) if len(part) > 1}
        names = names | parts | (given - self._ranks.keys())
        sizes = sorted({len(name) for name in names}, reverse=True)
        openings = {name[0] for name in names}
        text = PLACEHOLDER.sub(lambda match: " " * len(match[0]), text)
        spans = []
        for start in (index for index, sign in enumerate(text) if sign in openings):
            for size in sizes:
                if (name := text[start : start + size]) in names:
                    title = _TITLE.search(name, 1)
                    end = start + (title.start() if title else len(name))
                    spans.append(Span(start + name.startswith("姓"), end, "name"))
                    break
        return merge(spans)

    def read(self, names: Sequence[str]) -> list[Mention]:
        # "史密斯" is a part of "约翰·史密斯", although "史" is a surname.
        foreign = {part for name in names if "·" in name for part in name.split("·")}
        return [Mention((name,) if name in foreign else self._parts(name)) for name in names]

    def _parts(self, name: str) -> tuple[str, ...]:
        if name[0] in _FAMILIAR and name[1:] in self._odds.surnames:
            return (name[1:],)
        surname = self._odds.surname(name)
        if surname and len(name) - len(surname) in (1, 2):
            return surname, name.removeprefix(surname)
        return tuple(_SEPARATOR.split(name.lower()))
