"""Social security numbers, and the phones, accounts, plates and addresses of English texts."""

import re

from collection.anonymise.patterns.pattern import (
    DIGIT,
    END,
    NUMBER_END,
    NUMBER_START,
    SIX_DIGITS,
    START,
    Pattern,
    preceded_by,
)
from collection.anonymise.patterns.quantities import is_amount, is_impersonal

_SSN_CUE = re.compile(r"(?i)(?:ssn|social security)[^0-9\n]{0,20}+\Z")
_PHONE_CUE = re.compile(
    r"(?i)\b(?:call|text|tel|phone|cell|mobile|fax|my number)(?: (?:me|us|at|on|is|number)){0,3}"
    r"[ .:]{1,3}\Z"
)
_STREET = (
    "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Place|Pl|Terrace|Way"
    "|Circle|Parkway|Pkwy|Close|Crescent|Square"
)

PATTERNS = (
    Pattern(
        "id_number",
        re.compile(rf"{NUMBER_START}[0-9]{{3}}([ -]?)[0-9]{{2}}\1[0-9]{{4}}{NUMBER_END}"),
        (DIGIT, SIX_DIGITS),
        lambda match: preceded_by(_SSN_CUE, match) or (match[1] and not is_impersonal(match)),
    ),
    Pattern(
        "account",
        re.compile(
            r"(?i)\b(?:account|acct|routing)\.?(?: number| no)?(?: is)?[ .:#]{1,3}"
            rf"(?P<id>[0-9]{{5}}(?:[ -]?[0-9]){{1,12}}+){END}"
        ),
        (DIGIT, SIX_DIGITS),
        lambda match: not is_amount(match),
    ),
    Pattern(
        "phone",
        re.compile(
            rf"{NUMBER_START}(?:(?:\+?1[ .-]?)?(?:\([2-9][0-9]{{2}}\) ?|[2-9][0-9]{{2}}[ .-]?)"
            r"[0-9]{3}[ .-]?[0-9]{4}|0[1237][0-9]{1,3} ?[0-9]{3,4} ?[0-9]{3,4}(?<=[0-9 ]{11}))"
            rf"{NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        lambda match: (
            preceded_by(_PHONE_CUE, match)
            or not (is_impersonal(match) or match[0].endswith("00000"))
        ),
    ),
    Pattern(
        "phone",
        re.compile(rf"{NUMBER_START}[0-9]{{3}}[ .-]?[0-9]{{4}}{NUMBER_END}"),
        (DIGIT, SIX_DIGITS),
        lambda match: preceded_by(_PHONE_CUE, match) and not is_amount(match),
    ),
    Pattern(
        "plate",
        re.compile(
            r"[Pp]late(?: number)?(?: is| was)?:? "
            rf"(?P<id>[A-Z0-9]{{2,7}}+(?:[ -][A-Z0-9]{{2,4}}+)?){END}"
        ),
        (DIGIT,),
        lambda match: DIGIT.search(match["id"]) and re.search("[A-Z]", match["id"]),
    ),
    Pattern(
        "address",
        re.compile(
            rf"{START}(?<![0-9][.,])[1-9][0-9]{{0,4}}+[A-Za-z]? (?:[NSEW]\.? )?"
            rf"(?:(?:[A-Z][a-z]{{1,20}}+|[0-9]{{1,3}}(?:st|nd|rd|th)) ){{1,3}}(?:{_STREET}){END}"
            rf"(?:\.?,? (?:Apt|Apartment|Suite|Unit|Flat)\.? #?[0-9]{{1,4}}[A-Z]?{END})?"
        ),
        (DIGIT,),
        lambda match: not re.match(r"(?:19|20)[0-9]{2} (?:The|Wall|Supreme|High) ", match[0]),
    ),
)
