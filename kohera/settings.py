"""Django's settings. docs/configuration.md lists the environment variables."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url

from kohera.errors import KoheraError
from kohera.home import open_home, secret_key, site_url
from kohera.limits import UPLOAD_FILES


def _variable(name: str, parse: Callable[[str], Any], example: str) -> Any:
    try:
        return parse(os.environ[name]) if os.environ.get(name) else None
    except (ValueError, KeyError, OSError):
        raise KoheraError(f"{name} must look like {example}.") from None


HOME = open_home()
SITE_URL = site_url(HOME)
SECRET_KEY = os.environ.get("KOHERA_SECRET_KEY") or secret_key(HOME)
DEBUG = False

_PACKAGE = Path(__file__).parent
# A wheel has the templates and static files inside the package, a checkout beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").exists() else _PACKAGE.parent

INSTALLED_APPS = [
    "kohera.projects",
    "kohera.jobs",
    "collection",
    "annotation",
    "modelling",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "kohera.middleware.content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "kohera.middleware.TrailingSlash",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "kohera.middleware.size_limit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "kohera.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "kohera.projects.navigation.navigation",
            ],
        },
    }
]
FORM_RENDERER = "kohera.forms.Renderer"

# Later apps are named by string, so that imports run one way.
PROJECT_STAGES = [
    "collection.summary.stage",
    "annotation.summary.rating_stage",
    "annotation.summary.agreement_stage",
    "annotation.summary.release_stage",
    "modelling.summary.stage",
]
CHORES = [
    "collection.uploads.delete_old",
    "annotation.agreement.stored.refresh_settled",
    "annotation.releases.follow_up.start_missed",
]

# Databases

DATABASES: dict[str, Any] = {
    "default": _variable("DATABASE_URL", dj_database_url.parse, "postgres://user@host/database")
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "kohera.sqlite3"}
}
DATABASES["default"]["CONN_MAX_AGE"] = None
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # Without IMMEDIATE, a transaction that reads before it writes fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
        "PRAGMA journal_size_limit=67108864; PRAGMA cache_size=-16000",
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_FILE = HOME / "broker.sqlite3"
BROKER_URL = os.environ.get("REDIS_URL") or f"sqla+sqlite:///{BROKER_FILE}"
JOB_TIMEOUT_SECONDS = _variable("KOHERA_JOB_TIMEOUT", int, "30") or 30

# Security

_HOST = urlsplit(SITE_URL).hostname or ""
ALLOWED_HOSTS = [f"[{_HOST}]" if ":" in _HOST else _HOST, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "kohera.projects.views.site.stale_form"
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "kohera.sessions.Accounts"]
SESSION_ENGINE = "kohera.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "projects"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "kohera.middleware.client_address"
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
FILE_UPLOAD_TEMP_DIR = HOME / "uploads"
DATA_UPLOAD_MAX_NUMBER_FILES = UPLOAD_FILES

# Pages and API

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("da", "Dansk")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = str(_variable("KOHERA_TIME_ZONE", ZoneInfo, "Europe/Copenhagen") or "UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "kohera.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["kohera.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "kohera.api.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "kohera.api.errors.explain",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Kohera API",
    "DESCRIPTION": "Send `Authorization: Token …` with a token from your account page.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": r"/api(/projects/\{slug\}(?=/.))?",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "WARNING"},
    },
}
