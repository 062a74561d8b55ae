import pytest

from collection.anonymise import find_identifiers
from kohera.languages import LANGUAGES


def found(text, code="da"):
    return [(s.kind, text[s.start : s.end]) for s in find_identifiers(text, LANGUAGES[code])]


def rows(**spellings):
    return [(kind, one) for kind, many in spellings.items() for one in many.split("|")]


DANISH = rows(
    phone="31415926|31 41 59 26|3141 5926|3141-5926|31.41.59.26|31-41-59-26|31 415 926|314 15 926"
    "|+4531415926|+45 31 41 59 26|(+45) 3141 5926|0045 31415926|31\u00a041\u00a059\u00a026"
    "|+49 30 901820|+44 (0)20 7946 0958",
    cpr="230485-1122|2304851122|230485 1122|230485 - 1122|230485–1122|23.04.85-1122|23 04 85 1122"
    "|23041985-1122|830485-1122|230485-1AB2|230485-xxxx|290200-4001",
    email="åse.b+nyt@eksempel.dk|INFO@EKSEMPEL.DK|info @ eksempel.dk|info (at) eksempel.dk"
    "|info[at]eksempel[dot]dk|info snabel-a eksempel punktum dk|info at eksempel dot dk"
    "|ib.k at gmail.com|ib@gmail",
    username="u/regnvejr|/u/Sur-Sild_7|/user/regnvejr|@te.potte|@blåbær",
    profile="https://old.reddit.com/u/regnvejr|instagram.com/te.potte/|https://x.com/tepotte/status/1"
    "|dk.linkedin.com/in/ib-eksempel-12|www.facebook.com/profile.php?id=1000123|youtube.com/@tepotte",
    account="DK12 3456 7890 1234 56|dk1234567890123456|DE89 3704 0044 0532 0130 00|5301-0009876543"
    "|4571 9876 5432 1098|4111111111111111",
    plate="CX 98 765|CX98765|CX 98765|cx 98 765|CX 98.765",
    address="Lærkevej 7|lærkevej 7|Lærkevej nr. 7|Lærkevej7|Smedegade 21B, 3. tv|Søndre Allé 4"
    "|Gl. Køge Landevej 300|H.C. Ørsteds Vej 9|Solbakken 12|Havnevejen 10-12",
    ip="192.0.2.41",
)


@pytest.mark.parametrize(("kind", "spelling"), DANISH)
@pytest.mark.parametrize("frame", ["{}", "Der stod {} på sedlen.", "Noter det ({}). Tak."])
def test_each_danish_spelling_is_found_whole(kind, spelling, frame):
    assert found(frame.format(spelling)) == [(kind, spelling)]


@pytest.mark.parametrize(
    "text",
    [
        "Hun regerede 1972-2024, altså også 2008–2012 og 2014 2018.",
        "Fristen er 30.11.2024, 30-11-2024, 2024-11-30 eller 20241130.",
        "Åbent 21.15-22.45 og 0800-1600, senest 12.10.23 1430.",
        "Huset kostede 31415926 kr., DKK 31415926, 32 500 000 eller 36000000.",
        "Lejen er 4500-6000 eller 2375-3125 kr.",
        "Kloden har 2304851122 indbyggere, og pi er 3,14159265.",
        "ISBN 2304851122, ISBN 978-87-11-98765-4 og CVR-nr. 31415926",
        "Læs eksempel.dk/nyt/31415926, r/dkfinance og reddit.com/r/dkfinance/top.",
        "Pizza u/løg, te u/koffein, pris u/moms og U/21-holdet.",
        "Jeg tror at eksempel.dk er nede. Vi ses @ 19.30.",
        "De fik op til KR 12 345 og på 23 456 stemmer.",
        "Tag motorvej 20, en omvej 2 gange, eller mød op på Vestergade 5. maj.",
        "Version 10.2.3.4 kom i dag. Min insta er lukket.",
    ],
)
def test_danish_quantities_and_prose_survive(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mobil: 2011-2015", [("phone", "2011-2015")]),
        ("cpr-nr. 991399-0000", [("cpr", "991399-0000")]),
        ("reg.nr. 5301 kontonr. 987654", [("account", "5301 kontonr. 987654")]),
        ("Vi bor på Højbo 4 nu", [("address", "Højbo 4")]),
        ("Skriv til Højbo 4, 5000 Odense", [("address", "Højbo 4")]),
        ("min snap: regn_vejr", [("username", "regn_vejr")]),
        ("31415926/27182818", [("phone", "31415926"), ("phone", "27182818")]),
    ],
)
def test_context_settles_an_ambiguous_shape(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    ("kind", "spelling"),
    rows(
        phone="13912345678|139 1234 5678|+86 139-1234-5678|１３９１２３４５６７８|021-62345678",
        id_number="31010419880512123X|310104 19880512 1234|310104880512123",
        account="6222021234567890128",
        email="li.si@example.cn",
        plate="沪A12345|粤B·D12345",
        address="幸福路12号3栋502室",
    ),
)
def test_chinese_identifiers_are_found_without_spaces_around_them(kind, spelling):
    assert found(f"纸上写的是{spelling}这几个字。", "zh") == [(kind, spelling)]


def test_chinese_quantities_survive():
    assert found("从2008-2012年，全国约有14000000000元，坐2号线跑了800米。", "zh") == []


@pytest.mark.parametrize(
    ("kind", "spelling"),
    rows(
        phone="(212) 555-0147|212.555.0147|1-800-555-0147|+1 212 555 0147|07700 900123",
        id_number="078-05-1120",
        address="12 Maple Street|350 W 42nd St, Apt 7",
    ),
)
def test_english_identifiers_are_found(kind, spelling):
    assert found(f"The note said {spelling} in red.", "en") == [(kind, spelling)]


def test_english_quantities_survive():
    assert found("In 1990-2005 it made $2125550147, so look at example.com.", "en") == []
