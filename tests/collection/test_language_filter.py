import pytest

from collection.filters import language
from collection.filters.language import is_in_language
from kohera.languages import get_language
from tests.fake_reddit import prose

TEXTS = [
    ("da", "Byen ligger ved en fjord og har en stor havn. Kirken er fra middelalderen."),
    ("da", "Det er et krav for at komme med, at man har en cykel."),
    ("nb", "Jeg vet ikke hva som skjedde etter møtet, men noen av dem ble sittende igjen lenge."),
    ("nb", "Byen ble grunnlagt av munker og er kjent for å ha en av landets eldste kirker."),
    ("sv", "Jag vet inte vad som hände efter mötet, men det är klart att de satt kvar och åt."),
    ("de", "Ich weiß nicht, was nach der Sitzung geschah, aber die anderen blieben noch lange."),
    ("nl", "Ik weet niet wat er na de vergadering is gebeurd, maar de rest en de baas bleven."),
    ("fr", "Je ne sais pas ce qui est arrivé après la réunion de lundi et de mardi en ville."),
    ("ru", "Я не знаю, что случилось после собрания, но остальные сидели ещё долго."),
    ("ja", "会議の後で何が起こったのか分かりませんが、他の人は長く残っていました。"),
    ("en", "I have no idea what happened after the meeting, but they stayed for hours."),
    ("zh", "我不知道会议之后发生了什么，但是其他人用 iPad 看了很久的 NBA 比赛。"),
]


@pytest.mark.parametrize(("code", "text"), TEXTS)
def test_a_text_passes_for_its_own_language_only(code, text):
    passes = [other for other in ("da", "en", "zh") if is_in_language(text, get_language(other))]
    assert passes == [code] * (code in ("da", "en", "zh"))


def test_ordinary_texts_need_no_model(monkeypatch):
    monkeypatch.delattr(language, "_detector")
    assert all(is_in_language(prose(seed), get_language("da")) for seed in range(50))
    assert not is_in_language(dict(TEXTS)["en"], get_language("da"))
