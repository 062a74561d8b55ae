import json

import pytest


@pytest.fixture
def saved(tmp_path):
    """Writes text as a CSV file, and anything else as JSON."""

    def save(content, name=""):
        is_text = isinstance(content, str)
        path = tmp_path / (name or ("rated.csv" if is_text else "rated.json"))
        path.write_text(content if is_text else json.dumps(content), encoding="utf-8")
        return path

    return save
