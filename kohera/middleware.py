"""Rules that hold for every request."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware

from kohera.limits import UPLOAD_BYTES

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class _SameRequest(HttpResponsePermanentRedirect):
    status_code = 308


class TrailingSlash(CommonMiddleware):
    """Adds a missing slash without turning a POST into a GET."""

    response_redirect_class = _SameRequest


def client_address(request: HttpRequest) -> str | None:
    """Behind the HTTPS proxy, the last forwarded address is the one that the proxy itself saw."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        if settings.SECURE_PROXY_SSL_HEADER:
            return str(ip_address(forwarded))
    return request.META.get("REMOTE_ADDR")


def content_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers["Content-Security-Policy"] = POLICY
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def size_limit(respond: Handler) -> Handler:
    """Refuse an oversized request from its header, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size, limit = request.META.get("CONTENT_LENGTH", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size.isdigit() and int(size) > limit:
            # The API checks a token before it reads anything. A page's form is read sooner.
            trusted = request.path.startswith("/api/") or request.user.is_authenticated
            if request.content_type == "multipart/form-data" and trusted:
                limit = UPLOAD_BYTES
            if int(size) > limit:
                return HttpResponse(
                    f"That is larger than the limit of {limit / 2**20:,.1f} MB. A larger file can "
                    "go in the server's inbox folder, or through the command line.",
                    content_type="text/plain",
                    status=413,
                )
        return respond(request)

    return middleware
