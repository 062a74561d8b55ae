import sqlite3
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connection

from collection.models import Text
from kohera import schema
from tests import make

pytestmark = pytest.mark.django_db(transaction=True)


def test_restore_never_overwrites_a_site_unasked(project, tmp_path, refusal):
    make.command("backup", tmp_path / "site.zip")
    make.texts(project, 2)
    assert "--overwrite" in refusal("restore", tmp_path / "site.zip")
    assert Text.objects.count() == 2
    make.command("restore", tmp_path / "site.zip", "--overwrite")
    assert Text.objects.count() == 0


def test_a_damaged_backup_changes_nothing(project, tmp_path, refusal):
    make.texts(project, 2)
    make.command("backup", tmp_path / "site.zip")
    assert "exists already" in refusal("backup", tmp_path / "site.zip")
    (tmp_path / "half.zip").write_bytes((tmp_path / "site.zip").read_bytes()[:5000])
    assert "not a whole Kohera backup" in refusal("restore", tmp_path / "half.zip", "--overwrite")
    assert Text.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is copied")
def test_sqlite_is_copied_before_it_is_migrated_and_the_older_copy_restores(project, home):
    make.texts(project, 2)
    call_command("migrate", "sessions", "zero", verbosity=0)
    schema.migrate()
    [copy] = (home / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as old:
        assert not old.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"
        ).fetchall()
    make.texts(project, 1)
    make.command("restore", copy, "--overwrite")
    assert Text.objects.count() == 2
