"""Finds names in Chinese, where neither a space nor a capital marks them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from collection.anonymise.chains import Mention
from collection.anonymise.names.lists import locale_of, personal_names
from collection.anonymise.names.recogniser import Memory
from collection.anonymise.patterns.pattern import HAN, LETTER
from collection.anonymise.placeholders import PLACEHOLDER
from collection.anonymise.spans import Span, merge
from kohera.languages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

_SENTENCE = re.compile(r"[^。！？!?\n]{1,300}+[。！？!?]?")
_DOUBLE_SURNAMES = "欧阳 司马 诸葛 上官 司徒 东方 皇甫 慕容 令狐 夏侯 公孙 尉迟 长孙 宇文 端木"
_TITLES = (
    "老师|同学|先生|女士|小姐|太太|医生|大夫|教授|校长|主任|经理|教练|教官|师傅|警官|律师|老板"
    "|阿姨|叔叔|伯伯|爷爷|奶奶|大爷|大妈|大叔|大哥|大姐|婆婆"
)
_TITLE = re.compile(_TITLES)
_NAMING = re.compile("(?:我叫|他叫|她叫|名叫|名字叫|名字是|姓名[:：是]|联系人[:：是]?)\\Z")
_SURNAMING = re.compile("[我他她]姓\\Z")
_NAME_SIGNS = re.compile(rf"[{HAN}{LETTER}][{HAN}{LETTER}·•・. ]{{0,30}}(?<![ .·•・])")
_FAMILIAR = "小老阿"
# Words as frequent as this are everyday words, even when they start with a surname's character.
_EVERYDAY = 20_000


class ChineseNames:
    def __init__(self, pipeline: Pipeline, language: Language) -> None:
        self._pipeline = pipeline
        listed = personal_names("last", locale_of(language))
        self._surnames = {*listed, *_DOUBLE_SURNAMES.split()}
        self._ranks = {key: rank for rank, key in enumerate(pipeline.vocab.vectors.key2row)}

    def find(self, texts: Sequence[str], memory: Memory) -> list[list[Span]]:
        # The model reads a pronoun for each placeholder, padded so that the offsets hold.
        plain = [PLACEHOLDER.sub(lambda m: "他".ljust(len(m[0]), "\0"), text) for text in texts]
        split = [[m[0].replace("\0", "") for m in _SENTENCE.finditer(text)] for text in plain]
        unread = list(dict.fromkeys(s for text in split for s in text if (s,) not in memory))
        for sentence, doc in zip(unread, self._pipeline.pipe(unread, batch_size=64), strict=True):
            memory[sentence,] = list(self._names(doc))
        return [
            self._locate(text, {name for sentence in sentences for name in memory[sentence,]})
            for text, sentences in zip(texts, split, strict=True)
        ]

    def _rank(self, word: str) -> float:
        return self._ranks.get(self._pipeline.vocab.strings[word], float("inf"))

    def _surname(self, name: str) -> str:
        return next((name[:size] for size in (2, 1) if name[:size] in self._surnames), "")

    def _names(self, doc: Doc) -> Iterator[str]:
        """The names in a sentence. A surname comes with its title, which marks where it occurs."""
        text = doc.text
        for entity in doc.ents:
            name = _TITLE.split(entity.text)[0]
            if entity.label_ == "PERSON" and self._is_plausible(name):
                yield name
        starts = {token.idx for token in doc}
        ends = {token.idx + len(token) for token in doc}
        for start in sorted(starts):
            if surname := self._surname(text[start : start + 2]):
                yield from self._cued(text, start, surname, ends)

    def _is_plausible(self, name: str) -> bool:
        if len(name) < 2 or not _NAME_SIGNS.fullmatch(name):
            return False
        return True

    def _cued(self, text: str, start: int, surname: str, ends: set[int]) -> Iterator[str]:
        after = start + len(surname)
        if title := _TITLE.match(text, after):
            if self._rank(surname) > 600:
                yield surname + title[0]
        elif _NAMING.search(text, max(0, start - 4), start):
            for end in (after + 2, after + 1):
                if end in ends and text[start:end].isalpha():
                    yield text[start:end]
                    break

    def _locate(self, text: str, names: set[str]) -> list[Span]:
        """Every occurrence of the names, and of the given names among them."""
        given = {n[1:] for n in names if len(n) == 3 and self._surname(n) and not _TITLE.search(n)}
        names = names | {name for name in given if self._rank(name) > _EVERYDAY}
        sizes = sorted({len(name) for name in names}, reverse=True)
        openings = {name[0] for name in names}
        text = PLACEHOLDER.sub(lambda match: " " * len(match[0]), text)
        spans = []
        for start in (index for index, sign in enumerate(text) if sign in openings):
            for size in sizes:
                if (name := text[start : start + size]) in names:
                    spans.append(Span(start, start + len(_TITLE.split(name)[0]), "name"))
                    break
        return merge(spans)

    def read(self, names: Sequence[str]) -> list[Mention]:
        return [Mention(self._parts(name)) for name in names]

    def _parts(self, name: str) -> tuple[str, ...]:
        if name[0] in _FAMILIAR and name[1:] in self._surnames:
            return (name[1:],)
        surname = self._surname(name)
        if surname and len(name) - len(surname) in (1, 2):
            return surname, name.removeprefix(surname)
        return tuple(re.split("[·•・ ]", name.lower()))
