import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i aften ser jeg film med emil og aisha", "i aften ser jeg film med [NAVN_1] og [NAVN_2]"),
        ("Prisen gik til Oluwaseun Adeyemi.", "Prisen gik til [NAVN_1]."),
        ("MIN VENINDE ER JOSEFINE ANDERSEN", "MIN VENINDE ER [NAVN_1]"),
        ("min bror hedder bo", "min bror hedder [NAVN_1]"),
        ("Spørg hr. Bager om vej.", "Spørg hr. [NAVN_1] om vej."),
        ("savner dig camillaaa", "savner dig [NAVN_1]"),
        ("Vi hørte Ludwig van Beethoven.", "Vi hørte [NAVN_1]."),
        ("H.C. Andersen boede i Odense.", "[NAVN_1] boede i Odense."),
        ("vi så ahmad efter skole", "vi så [NAVN_1] efter skole"),
    ],
)
def test_danish_names_are_masked_however_they_are_written(mask, text, expected):
    assert mask(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Jeg købte en Tesla og kørte fra Netto til Paris, Rom og Milano.",
        "I maj koster en rose 5 kr. per styk, og otte mand så en bjørn.",
        "Hans cykel er væk. Sten er tunge. Tak per mail.",
        "Niels Bohr Institutet ligger i København.",
    ],
)
def test_words_places_and_organisations_survive(mask, text):
    assert mask(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Karen Lindholm vandt. Lindholms søn ringede til karen, skrev K. Lindholm.",
            "[NAVN_1] vandt. [NAVN_1]s søn ringede til [NAVN_1], skrev [NAVN_1].",
        ),
        (
            "Ida Nielsen kom først. Jonas Nielsen kom sidst, og Nielsen vinkede til Ida.",
            "[NAVN_1] kom først. [NAVN_2] kom sidst, og [NAVN_2] vinkede til [NAVN_1].",
        ),
        (
            "Sten Madsen er min nabo. Jeg gav Sten en sten under Madsen-sagen.",
            "[NAVN_1] er min nabo. Jeg gav [NAVN_1] en sten under [NAVN_1]-sagen.",
        ),
        ("Andrea så Andreas og Anders' hund.", "[NAVN_1] så [NAVN_2] og [NAVN_3]' hund."),
    ],
)
def test_one_person_keeps_one_number_and_a_readable_genitive(mask, text, expected):
    assert mask(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "John Smith met Priya Patel in London. Smith's dog bit Priya.",
            "[NAME_1] met [NAME_2] in London. [NAME_1]'s dog bit [NAME_2].",
        ),
        (
            "i told sarah that i will mark the bill in may, so don't wait",
            "i told [NAME_1] that i will mark the bill in may, so don't wait",
        ),
    ],
)
def test_english_names_are_masked(mask, text, expected):
    assert mask(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "我叫王伟，我的同桌是李晓明。晓明很高，陈老师喜欢他。",
            "我叫[姓名_1]，我的同桌是[姓名_2]。[姓名_2]很高，[姓名_3]老师喜欢他。",
        ),
        ("刘洋和周杰是朋友。", "[姓名_1]和[姓名_2]是朋友。"),
        ("约翰·史密斯来了，史密斯很高兴。", "[姓名_1]来了，[姓名_1]很高兴。"),
    ],
)
def test_chinese_names_are_masked_and_titles_stay(mask, text, expected):
    assert mask(text, "zh") == expected


def test_chinese_words_that_start_like_a_surname_survive(mask):
    text = "我向老师问好，感谢老师。班主任说黄河很长，秋风吹过高山，大家都很高兴。"
    assert mask(text, "zh") == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hej mulle, hvordan går det?", "hej [NAVN_1], hvordan går det?"),
        ("knuz Tezz", "knuz [NAVN_1]"),
        ("Mvh JP", "Mvh [NAVN_1]"),
        ("Hilsen M.K.", "Hilsen [NAVN_1]."),
        ("mette f lukker landet", "[NAVN_1] lukker landet"),
        ("Det er for dårligt af Støjberg.", "Det er for dårligt af [NAVN_1]."),
    ],
)
def test_nicknames_initials_and_lone_surnames_are_masked(mask, text, expected):
    assert mask(text) == expected


@pytest.mark.parametrize(
    ("text", "handle"),
    [
        ("Jeg er enig med {} her.", "KageMandenDK"),
        ("Det var {} inde på.", "Blaa_Cykel"),
        ("Spørg {} om det.", "Sour-Pear-4821"),
        ("Det var {} inde på.", "rugbroedsmester88"),
        ("Sikke noget.\n{} Det virker forkert.", "sleepyotterdroid"),
    ],
)
def test_an_account_name_is_masked_without_its_prefix(mask, text, handle):
    assert mask(text.format(handle)) == text.format("[BRUGER_1]")


@pytest.mark.parametrize(
    "text",
    [
        "Jeg betaler med MobilePay, og SmartThings virker ikke.",
        "Sæt max_length til 5 på min PlayStation5.",
        "Hahahahaha du er sjov",
        "LA vil sænke skatten, og DF skal stemme for.",
    ],
)
def test_brands_code_laughter_and_abbreviations_are_no_accounts_or_initials(mask, text):
    assert mask(text) == text
