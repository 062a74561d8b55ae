import pytest

from tests import tiny_encoder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return str(tiny_encoder.build(tmp_path_factory.mktemp("encoder")))


@pytest.fixture(autouse=True)
def never_the_hub(encoder, monkeypatch):
    monkeypatch.setenv("KOHERA_ENCODER", encoder)
