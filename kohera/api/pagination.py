from django.http import Http404
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request


class Pagination(CursorPagination):
    ordering = "pk"
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and cursor.position is not None and not str(cursor.position).isdecimal():
            raise Http404("That cursor is not one that this API gave out.")
        return cursor
