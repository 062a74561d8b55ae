import pytest

from tests import tiny_encoder
from tests.site import new_site


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny_encoder.build(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def site(home, encoder):
    with new_site(home, KOHERA_ENCODER=str(encoder), KOHERA_JOB_TIMEOUT="6") as running:
        yield running
