"""Numbers that look the same everywhere: IBANs, payment cards and phones with a country code."""

import re

from collection.anonymise.patterns.pattern import (
    DIGIT,
    END,
    NUMBER_END,
    NUMBER_START,
    SIX_DIGITS,
    START,
    Pattern,
    digits,
)
from collection.anonymise.patterns.quantities import is_amount, is_impersonal, is_range


def _is_iban(match: re.Match[str]) -> bool:
    iban = re.sub("[ -]", "", match[0])
    # A Danish one with a typing error still gives the account away.
    if iban[:2].upper() == "DK" and len(iban) == 18:
        return True
    return int("".join(str(int(sign, 36)) for sign in iban[4:] + iban[:4])) % 97 == 1


def _is_card(match: re.Match[str]) -> bool:
    number = digits(match[0])
    if is_impersonal(match) or is_range(int(number[:4]), int(number[4:8])):
        return False
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(number)))
    passes_luhn = sum(value // 10 + value % 10 for value in doubled) % 10 == 0
    return passes_luhn or not match[0].isdigit()


def _is_phone(match: re.Match[str]) -> bool:
    import phonenumbers

    try:
        number = phonenumbers.parse("+" + digits(match[0]).removeprefix("00"))
    except phonenumbers.NumberParseException:
        return False
    # Many things start with 00, so those must be numbers in use, not only of the right length.
    accepts = phonenumbers.is_possible_number if "+" in match[0] else phonenumbers.is_valid_number
    return accepts(number) and not is_amount(match)


PATTERNS = (
    Pattern(
        "account",
        re.compile(
            rf"{START}[A-Za-z]{{2}} ?[0-9]{{2}}(?:[ -]?[A-Z0-9]{{4}}){{2,7}}+"
            rf"(?:[ -]?[0-9]{{1,3}}+)?{END}"
        ),
        (DIGIT, SIX_DIGITS),
        _is_iban,
    ),
    Pattern(
        "account",
        re.compile(
            rf"{NUMBER_START}(?:[2-6][0-9]{{3}}([ -]?)[0-9]{{4}}\1[0-9]{{4}}\1[0-9]{{4}}"
            rf"(?:\1[0-9]{{3}})?|3[47][0-9]{{2}}([ -]?)[0-9]{{6}}\2[0-9]{{5}}){NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        _is_card,
    ),
    Pattern(
        "phone",
        re.compile(
            rf"(?:\((?=\+[0-9]{{1,3}}\)))?(?:\+ ?|{NUMBER_START}00)[1-9][0-9]{{0,2}}+"
            rf"(?:[ ()-]{{0,3}}+[0-9]){{6,12}}+{END}"
        ),
        (DIGIT, SIX_DIGITS),
        _is_phone,
    ),
)
