"""Kohera's settings, kept away from any real site.

KOHERA_TEST_DATABASE_URL runs the tests on PostgreSQL, and KOHERA_TEST_REDIS_SERVER, the path of
that program, makes Redis the broker.
"""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    ours = name.startswith(("KOHERA_", "REDDIT_")) or name in ("DATABASE_URL", "REDIS_URL")
    if ours and not name.startswith(("KOHERA_TEST_", "KOHERA_SPACY_")):
        del os.environ[name]
os.environ["KOHERA_HOME"] = tempfile.mkdtemp(prefix="kohera-tests-")
os.environ["DATABASE_URL"] = os.environ.get("KOHERA_TEST_DATABASE_URL", "")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the test's thread
atexit.register(shutil.rmtree, os.environ["KOHERA_HOME"], ignore_errors=True)

from kohera.settings import *  # noqa: E402, F403
from kohera.settings import DATABASES, HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}  # a file, as threads share it
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
