"""How a placeholder is spelt in each language, and which number comes next."""

import re
from collections import Counter

from kohera.errors import KoheraError
from kohera.languages import Language

_LABELS = {
    "name": {"da": "NAVN", "en": "NAME", "zh": "姓名"},
    "cpr": {"da": "CPR", "en": "CPR", "zh": "CPR"},
    "id_number": {"da": "ID", "en": "ID", "zh": "证件号"},
    "phone": {"da": "TELEFON", "en": "PHONE", "zh": "电话"},
    "email": {"da": "EMAIL", "en": "EMAIL", "zh": "邮箱"},
    "username": {"da": "BRUGER", "en": "USER", "zh": "用户"},
    "profile": {"da": "PROFIL", "en": "PROFILE", "zh": "主页"},
    "account": {"da": "KONTO", "en": "ACCOUNT", "zh": "账号"},
    "plate": {"da": "NUMMERPLADE", "en": "PLATE", "zh": "车牌"},
    "address": {"da": "ADRESSE", "en": "ADDRESS", "zh": "地址"},
    "ip": {"da": "IP", "en": "IP", "zh": "IP"},
    "other": {"da": "SKJULT", "en": "HIDDEN", "zh": "隐去"},
}
_TITLES = {
    "cpr": "CPR number",
    "id_number": "Identity number",
    "ip": "IP address",
    "plate": "Number plate",
    "account": "Bank account",
}
KINDS = {kind: _TITLES.get(kind, kind.capitalize()) for kind in _LABELS}  # as pages name them

_KIND_OF = {label: kind for kind, labels in _LABELS.items() for label in labels.values()}
PLACEHOLDER = re.compile(rf"\[({'|'.join(_KIND_OF)})_([0-9]{{1,9}})\]")


def placeholder(kind: str, number: int, language: Language) -> str:
    return f"[{_LABELS[kind][language.code]}_{number}]"


def highest_numbers(text: str) -> Counter[str]:
    """The highest number that the text's placeholders use, by kind."""
    highest: Counter[str] = Counter()
    for label, number in PLACEHOLDER.findall(text):
        kind = _KIND_OF[label]
        highest[kind] = max(highest[kind], int(number))
    return highest


def next_placeholder(text: str, kind: str, language: Language) -> str:
    """The next unused placeholder of a kind in this text."""
    if kind not in KINDS:
        raise KoheraError(f"Kohera masks no kind {kind!r}. Choose one of: {', '.join(KINDS)}.")
    return placeholder(kind, highest_numbers(text)[kind] + 1, language)
