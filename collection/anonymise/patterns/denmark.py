"""CPR numbers, and Danish phones, bank accounts, number plates and street addresses."""

import re

from collection.anonymise.patterns.pattern import (
    DIGIT,
    END,
    LETTER,
    LOWER,
    NUMBER_END,
    NUMBER_START,
    SIX_DIGITS,
    START,
    UPPER,
    Pattern,
    digits,
    followed_by,
    is_date,
    preceded_by,
)
from collection.anonymise.patterns.quantities import (
    is_amount,
    is_full_date,
    is_impersonal,
    is_range,
)

_CPR_CUE = re.compile(r"(?i)(?:cpr(?!_)|personn(?:umme)?r)[^0-9\n]{0,20}+\Z")
_PHONE_CUE = re.compile(
    rf"(?i){START}(?:tlf|tel|telefon(?:en|nr|nummer|nummeret)?|mob|mobil(?:en|nr|nummer|nummeret)?"
    rf"|mobile ?pay|fax|sms|ring|ringe|(?:mit|hans|hendes) (?:nummer|nr)){END}"
    r"(?:[ .:]{1,3}+(?:nr|nummer|er|på|til|mig|os|ham|hende|gerne|bare|venligst)){0,4}[ .:]{0,3}\Z"
)


def _is_cpr(match: re.Match[str]) -> bool:
    if preceded_by(_CPR_CUE, match):
        return True
    # Replacement numbers add 60 to the day. Modulus 11 is not checked: valid numbers may fail it.
    day, month = int(match["day"]), int(match["month"])
    date_then_time = match["mark"] in tuple("./-") and "-" not in match["dash"]
    round_numbers = match[0].endswith("000") and digits(match[0])[4:6] == "00"
    return is_date(day - 60 if day > 60 else day, month) and not (
        date_then_time or round_numbers or is_impersonal(match)
    )


def _is_phone(match: re.Match[str]) -> bool:
    if preceded_by(_PHONE_CUE, match):
        return not is_amount(match)
    number = digits(match[0])
    groups = tuple(map(len, re.split("[ .-]", match[0])))
    if is_impersonal(match) or number[0] == "0" or (number[0] == "1" and len(groups) < 4):
        return False
    match groups:
        case (4, 4):
            return not is_range(int(number[:4]), int(number[4:]))
        case (2, 3, 3):
            return " " in match[0] and not number.endswith("00")
        case (2, 2, 4) | (4, 2, 2):
            return " " in match[0] and not is_full_date(number)
        case (8,):
            return not (number.endswith("0000") or is_full_date(number))
    return True


_PLATE_CUE = re.compile(
    r"(?i)(?:plade[nr]?|reg\.? ?nr|registreringsn\w{1,7})(?: er| var)?\W{1,3}\Z"
)
# Short words, currencies and standards that stand before a number.
_NOT_A_PLATE = re.compile(
    "(?i)af|at|ca|da|de|dk|ds|du|en|er|et|ex|fx|ha|in|is|ja|jo|kl|kr|nr|nu|of|og|om|op|os|pr|se|to"
    "|ud|vi|vs"
)


def _is_plate(match: re.Match[str]) -> bool:
    likely = not (_NOT_A_PLATE.match(match[0]) or match[0].endswith("000") or is_impersonal(match))
    return likely or preceded_by(_PLATE_CUE, match)


_ROAD = "vej|vejen|gade|all[eé]|all[eé]en|boulevard|boulevarden|stræde|strædet|vænge|vænget"
_PLACE = (
    "plads|pladsen|torv|torvet|parken|haven|bakken|toften|stien|vang|vangen|marken|engen|lunden"
    "|brygge|kaj|passage|ringen|svinget|krogen|højen|agervej|ageren|dalen|skrænten|tværvej"
)
_PROPER = rf"[{UPPER}][{LETTER}-]{{1,30}}+"
# What may open a street's name: "Gl. Køge Landevej", "H.C. Andersens Boulevard".
_OPENING = (
    r"(?:(?:Gammel|Gl\.|Ny|Store|Lille|Nørre|Søndre|Sønder|Nordre|Østre|Øster|Vestre|Vester|Sankt"
    rf"|Skt\.|Sct\.|Kong|Kongens|Dronning|Ved) |[{UPPER}]\. ?){{0,3}}+"
)
_DOOR = r"(?:t\.?[vh]|m\.?f)"
_HOUSE = (
    r"(?: (?:nr\.? ?)?|(?<=vej)|(?<=gade))[1-9][0-9]{0,2}+(?:-[0-9]{1,3}+)?"
    rf"(?:[A-Ha-h]| [A-H](?![.-]\w))?{END}(?![.,:][0-9])"
    rf"(?:,? (?:(?:st|kl|[0-9]{{1,2}})\.?(?: sal)?,? ?{_DOOR}"
    rf"|[0-9]{{1,2}}\.? sal|st(?=[.,])){END})?"
)
_STREET_CUE = re.compile(rf"[1-9](?:(?<=[{LETTER}.] .)|(?<=[je.].))[0-9]{{0,2}}+(?![0-9])")
_ENDS_AS_ROAD = re.compile(f"(?i)(?:{_ROAD})$")
_ENDS_AS_PLACE = re.compile(f"(?i)(?:{_PLACE})$")
_NOT_A_STREET = re.compile(
    r"(?i)(?:motor|motortrafik|om|gen|ud|af|halv|hoved|lande|ring|omfarts|skole|hjem|tilbage|rute"
    r"|rigs|primær|europa|mælke|gå|side|bri|første|anden|tredje|fjerde|femte|sidste|arbejds|parkerings)"
    rf"(?:{_ROAD}|plads|pladsen)"
)
_MONTH = re.compile(r"\.? (?:jan|feb|mar|apr|maj|jun|jul|aug|sep|okt|nov|dec)|\. plads")
_POSTCODE = re.compile(rf"\.?,?\s(?:DK-)?[1-9][0-9]{{3}} [{UPPER}][{LOWER}]")
_HOME_CUE = re.compile(r"(?i)(?:\b(?:bor|boede|bo|bosat) på|adressen?(?: er|:)?) \Z")


def _is_address(match: re.Match[str]) -> bool:
    street = match["street"]
    if is_amount(match) or followed_by(_MONTH, match):
        return False
    if street[0].isupper() and (followed_by(_POSTCODE, match) or preceded_by(_HOME_CUE, match)):
        return True
    ending = _ENDS_AS_ROAD.search(street) or (street[0].isupper() and _ENDS_AS_PLACE.search(street))
    if not ending:
        return False
    if match["owner"] or (match["opening"] and street[0].isupper()):
        return True
    if _NOT_A_STREET.fullmatch(street):
        return street in ("Skolevej", "Skolegade", "Hovedgade", "Hovedvejen", "Landevejen")
    return ending.start() > 1 or (street[0].isupper() and ending.start() > 0)


_NUMBER_WORD = r"[ .-]{0,2}(?:nr|nummer|nummeret)?(?: er)?[ .:]{0,3}"
_ACCOUNT = r"[0-9]{4}[ -]?[0-9](?:[ -]?[0-9]){1,9}+"

PATTERNS = (
    Pattern(
        "account",
        re.compile(
            rf"(?i){START}reg(?:istrerings)?{_NUMBER_WORD}(?P<id>[0-9]{{4}}[ ,.:/-]{{1,3}}+(?:og )?"
            rf"(?:(?:konto|kto){_NUMBER_WORD})?[0-9](?:[ -]?[0-9]){{4,9}}+){END}"
        ),
        (DIGIT, SIX_DIGITS),
    ),
    Pattern(
        "account",
        re.compile(rf"(?i)(?:konto(?:en)?|kto){_NUMBER_WORD}(?P<id>{_ACCOUNT}){END}"),
        (DIGIT, SIX_DIGITS),
        lambda match: (
            not is_amount(match)
            and not (len(n := digits(match["id"])) == 8 and is_range(int(n[:4]), int(n[4:])))
        ),
    ),
    Pattern(
        "account",
        re.compile(
            rf"{NUMBER_START}[0-9]{{4}}(?:(?: - |-| )[0-9]{{10}}|-[0-9]{{7,9}}){NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        lambda match: not (is_impersonal(match) or match[0].startswith("0045")),
    ),
    Pattern(
        "cpr",
        re.compile(
            rf"(?:{NUMBER_START}|(?<=(?i:cpr))|(?<=nr))(?P<day>[0-9]{{2}})(?P<mark>[ ./-]?)"
            r"(?P<month>[0-9]{2})(?P=mark)(?:19|20)??[0-9]{2}(?P<dash> ?- ?|[ ./]|(?<![0-9]{7}))"
            rf"(?:[0-9]{{4}}|[0-9][A-Z]{{2}}[0-9]|[xX*]{{4}}){NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        _is_cpr,
    ),
    Pattern(
        "phone",
        re.compile(
            rf"(?:\((?:\+|00)45\)|\+ ?45|{NUMBER_START}0045)[ .-]?[0-9](?:[ .-]?[0-9]){{7}}{END}"
        ),
        (DIGIT, SIX_DIGITS),
        lambda match: not is_amount(match),
    ),
    Pattern(
        "phone",
        re.compile(
            rf"(?:{NUMBER_START}|(?<=(?i:tlf)))"
            r"(?:[0-9]{2}([ .-])[0-9]{2}\1[0-9]{2}\1[0-9]{2}"
            r"|[0-9]{4}[ .-]?[0-9]{4}|[0-9]{2}([ -])[0-9]{3}\2[0-9]{3}|[0-9]{3} [0-9]{2} [0-9]{3}"
            r"|[0-9]{3} [0-9]{3} [0-9]{2}|[0-9]{4} [0-9]{2} [0-9]{2}|[0-9]{2} [0-9]{2} [0-9]{4}"
            rf"|(?:45 ?)(?=[2-9])[0-9]{{8}}){NUMBER_END}"
        ),
        (DIGIT, SIX_DIGITS),
        _is_phone,
    ),
    Pattern(
        "plate",
        re.compile(rf"{START}[A-Za-z]{{2}}[ -]?[0-9]{{2}}[ .-]?[0-9]{{3}}{NUMBER_END}"),
        (DIGIT, re.compile(r"[0-9][0-9][ .-]?[0-9]{3}")),
        _is_plate,
    ),
    Pattern(
        "address",
        re.compile(
            rf"{START}(?P<opening>{_OPENING})(?P<owner>(?:{_PROPER} ){{1,2}}"
            rf"(?=(?=[{UPPER}])(?i:{_ROAD}|landevej|strandvej|hovedgade|plads|torv|brygge|kaj) ))?"
            rf"(?P<street>[{LETTER}][{LETTER}-]{{2,40}}+){_HOUSE}"
        ),
        (DIGIT, _STREET_CUE),
        _is_address,
    ),
)
