import pytest

from collection.anonymise import Anonymiser
from kohera.languages import LANGUAGES


@pytest.fixture
def mask():
    def mask(text, code="da", names=True):
        [masked] = Anonymiser(LANGUAGES[code], names=names).mask([text])
        return masked.text

    return mask
