"""A small HTTP client, because the load generator shares the processor with the server."""

import json
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"


class RequestFailed(Exception):
    pass


class Client:
    """One browser's cookies and keep-alive connection."""

    def __init__(self, port: int, timeout: float = 60) -> None:
        self.connection = HTTPConnection(HOST, port, timeout=timeout)
        self.cookies: dict[str, str] = {}
        self.headers: dict[str, str] = {}

    def send(self, method: str, path: str, body: bytes | None, headers: dict[str, str]) -> bytes:
        headers = (
            self.headers | headers | {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        )
        if "csrftoken" in self.cookies:
            headers["X-CSRFToken"] = self.cookies["csrftoken"]
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            self.connection.close()
            raise RequestFailed(type(error).__name__) from error
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name.strip()] = value
        if response.status >= 400:
            raise RequestFailed(f"HTTP {response.status}")
        return content

    def get(self, path: str) -> bytes:
        return self.send("GET", path, None, {})

    def post(self, path: str, data: Any, headers: dict[str, str] | None = None) -> Any:
        """Send JSON, given as data or as bytes, and return the JSON reply."""
        body = data if isinstance(data, bytes) else json.dumps(data).encode()
        headers = {"Content-Type": "application/json"} | (headers or {})
        return json.loads(self.send("POST", path, body, headers))

    def submit(self, path: str, form: dict[str, str]) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.send("POST", path, urlencode(form).encode(), headers)
