"""Tells the numbers that must survive (amounts, dates, ranges, catalogue numbers) by context."""

import re

from collection.anonymise.patterns.pattern import END, START, followed_by, is_date, preceded_by

_UNITS = """
    kr kroner dkk øre euro eur usd dollar dollars pund pounds yen yuan rmb mio mia million millioner
    millions milliard milliarder billion tusind procent pct percent km kilometer m meter m2 m3 cm mm
    kvm kvadratmeter hektar miles feet kg kilo g gram ton tons tonnes liter l kwh mwh kw mw watt hz
    mhz mah rpm kcal kalorier calories grader kb mb gb byte bytes år years måneder months uger weeks
    dage days timer hours minutter minutes sekunder seconds gange times stk styk point points
    mennesker personer indbyggere borgere danskere people stemmer votes visninger views brugere
    users følgere eksemplarer soldater ansatte tilskuere deltagere skridt f.kr e.kr fvt bc
""".split()  # noqa: SIM905
UNIT = re.compile(
    rf"(?i) ?(?:(?:{'|'.join(map(re.escape, _UNITS))}){END}(?!/[^st])"
    r"|[%€$£°]|[,.]-|[元块万亿人年米吨个次]|公里|美元)"
)
_CURRENCY = re.compile(rf"(?i)(?:{START}(?:kr|dkk|eur|usd|gbp|rmb)\.?|[€$£¥￥]) ?\Z")
_CATALOGUE = re.compile(
    rf"(?i)(?:{START}(?:isbn(?:-?1[03])?|issn|ean|doi|cvr|oclc|pmid|version|ordre|order|faktura"
    r"|invoice|vare|sags|serie|serial|model|patent)|订单|编号)"
    r"[ .-]{0,2}(?:nr|nummer|nummeret|no|number|号)?(?: er| is)?[ .:：#]{0,3}\Z"
)
_LINK = re.compile(r"(?:://|www\.|\.[a-z]{2,3}/)[!-~]{0,200}+\Z")


def is_amount(match: re.Match[str]) -> bool:
    return followed_by(UNIT, match) or preceded_by(_CURRENCY, match)


def is_impersonal(match: re.Match[str]) -> bool:
    """Whether the number is an amount, a catalogue number or a part of a link."""
    start = match.start()
    in_link = _LINK.search(match.string, max(0, start - 200), start)
    return bool(in_link) or is_amount(match) or preceded_by(_CATALOGUE, match)


def is_range(low: int, high: int) -> bool:
    """Whether two four-digit numbers read as years, round amounts or hours such as 0800-1600."""
    years = min(low, high) >= 1000 and max(low, high) <= 2200
    rounded = low % 50 == high % 50 == 0 and low < high
    hours = all(time <= 2400 and time % 100 in (0, 15, 30, 45) for time in (low, high))
    return years or rounded or hours


def is_full_date(number: str) -> bool:
    """Whether eight digits read as DDMMYYYY or YYYYMMDD."""
    readings = (number[:2], number[2:4], number[4:]), (number[6:], number[4:6], number[:4])
    return any(
        is_date(int(day), int(month)) and 1800 <= int(year) <= 2050 for day, month, year in readings
    )
