"""Finds names in languages that have capitals and put spaces between words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from collection.anonymise.chains import Mention
from collection.anonymise.names import recogniser
from collection.anonymise.names.cues import CUES
from collection.anonymise.names.evidence import Evidence
from collection.anonymise.names.handles import find_handles
from collection.anonymise.names.initials import mark_initials
from collection.anonymise.names.lexicon import Lexicon
from collection.anonymise.names.spreading import spread
from collection.anonymise.names.tokens import Token, tokenise
from collection.anonymise.spans import Span
from kohera.languages import Language

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

_GENITIVE = re.compile(r"['’´`][sS]\b")
_PART = re.compile(r"[^\s.-]{1,60}")


class AlphabeticNames:
    def __init__(self, pipeline: Pipeline, language: Language) -> None:
        self._pipeline = pipeline
        self._lexicon = Lexicon(pipeline, language)
        self._cues = CUES[language.code]

    def find(self, texts: Sequence[str], memory: recogniser.Memory) -> list[list[Span]]:
        tokenised = [tokenise(text, self._lexicon, self._cues) for text in texts]
        recogniser.label(self._pipeline, tokenised, memory)
        weighed = [Evidence(tokens, self._cues) for tokens in tokenised]
        self._ask_again([token for evidence in weighed for token in evidence.mark_names()], memory)
        found = []
        for text, evidence in zip(texts, weighed, strict=True):
            tokens = evidence.tokens
            mark_initials(tokens, evidence.candidates, self._lexicon, self._cues)
            spread(tokens, evidence.candidates, self._cues)
            handles = find_handles(text, tokens, self._lexicon, self._cues)
            found.append([*handles, *self._spans(text, tokens)])
        return found

    def _ask_again(self, doubtful: list[Token], memory: recogniser.Memory) -> None:
        """Marks the words that the model takes for a person when no context sways it."""
        passages = []
        for token in doubtful:
            form = token.text if token.capitalised else token.text.title()
            stem = form[:-1] if self._is_genitive(token.lower, surname=False) else form
            passages.append((*self._cues.neutral.split(), stem, "."))
        recogniser.read(self._pipeline, passages, memory)
        for token, passage in zip(doubtful, passages, strict=True):
            token.named = memory[passage][-2] == "PER"

    def _spans(self, text: str, tokens: list[Token]) -> Iterator[Span]:
        runs: list[list[Token]] = []
        for token in tokens:
            if not token.named:
                continue
            if runs and self._joins(text, runs[-1], token):
                runs[-1].append(token)
            else:
                runs.append([token])
        for run in runs:
            if len(run) > 1 or not run[0].initial:
                genitive = _GENITIVE.match(text, run[-1].end)
                yield Span(run[0].start, genitive.end() if genitive else run[-1].end, "name")

    def _joins(self, text: str, run: list[Token], token: Token) -> bool:
        last = run[-1]
        gap = text[last.end : token.start]
        if last.initial:
            gap = gap.removeprefix(".")
        elif (
            self._is_genitive(last.lower, surname=len(run) > 1) and token.word and token.word.first
        ):
            return False
        return "\n" not in gap and self._cues.particle.issuperset(gap.lower().split())

    def _is_genitive(self, form: str, *, surname: bool) -> bool:
        last_part = form.rpartition("-")[2]
        return self._cues.genitive_s and self._lexicon.is_genitive(last_part, surname=surname)

    def read(self, names: Sequence[str]) -> list[Mention]:
        parted = [_PART.findall(_GENITIVE.sub("", name).lower()) or [name] for name in names]
        seen = {part for parts in parted for part in parts}
        mentions = []
        for name, (*parts, last) in zip(names, parted, strict=True):
            ending = name[-2:] if _GENITIVE.fullmatch(name[-2:]) else ""
            if not ending and self._cues.genitive_s and last.endswith("s"):
                stem_seen = last[:-1] in seen and not self._lexicon.is_listed(last)
                if stem_seen or self._is_genitive(last, surname=bool(parts)):
                    last, ending = last[:-1], "s"
            mentions.append(Mention((*parts, last), ending))
        return mentions
