"""Everything that differs by language."""

from dataclasses import dataclass
from typing import Literal

from kohera.errors import KoheraError


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    pipeline: str
    pipeline_sha256: str
    encoder: str
    legacy_encoding: str
    region: str  # selects the identifier patterns
    length_unit: Literal["words", "characters"] = "words"
    length: tuple[int, int] = (100, 300)
    scale: tuple[int, int] = (1, 3)

    def measure(self, text: str) -> int:
        """The length of a text in this language's unit. White space never counts."""
        words = text.split()
        return len(words) if self.length_unit == "words" else sum(map(len, words))


LANGUAGES = {
    "da": Language(
        code="da",
        name="Danish",
        pipeline="da_core_news_md",
        pipeline_sha256="0b3bf4552567df6336f000f72794e5ade5431ac79932a81cde13301e2564c5df",
        encoder="FacebookAI/xlm-roberta-base",
        legacy_encoding="cp1252",
        region="DK",
    ),
    "en": Language(
        code="en",
        name="English",
        pipeline="en_core_web_md",
        pipeline_sha256="7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        encoder="FacebookAI/xlm-roberta-base",
        legacy_encoding="cp1252",
        region="US",
    ),
    "zh": Language(
        code="zh",
        name="Chinese",
        pipeline="zh_core_web_md",
        pipeline_sha256="1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017",
        encoder="google-bert/bert-base-chinese",
        legacy_encoding="gb18030",
        region="CN",
        length_unit="characters",
        length=(300, 2000),
        scale=(0, 2),
    ),
}


def get_language(code: str) -> Language:
    try:
        return LANGUAGES[code.lower()]
    except KeyError:
        known = ", ".join(LANGUAGES)
        raise KoheraError(f"Kohera has no language {code!r}. Choose one of: {known}.") from None
