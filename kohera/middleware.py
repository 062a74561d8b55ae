"""Rules that hold for every request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from kohera.limits import UPLOAD_BYTES

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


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
            if request.content_type == "multipart/form-data" and request.user.is_authenticated:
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
