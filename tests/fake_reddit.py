"""A loopback server that answers real praw with made-up threads.

with FakeReddit({"t1": [prose(1), comment(prose(2), author="AutoModerator")]}) as reddit:
    read_threads(reddit.credentials, Query(), fits)
"""

import json
import random
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from collection.sources.reddit import Credentials

CLIENT_ID, CLIENT_SECRET = "made-up-id", "made-up-secret"
_PARTS = [
    "kommunen naboen læreren regeringen klubben skolen familien lægen banken avisen chaufføren "
    "foreningen bageren landmanden eleven turisten",
    "bygger sælger maler køber flytter lukker finder vasker tegner låner mangler ønsker passer "
    "henter viser deler",
    "gamle nye små store grønne dyre billige tunge smukke tomme våde lyse mørke stille runde høje",
    "huse cykler broer bøger veje både marker stole vinduer haver biler skove borde billeder "
    "kasser lamper",
    "af på ved til fra efter",
    "havnen torvet stranden stationen kirken åen fjorden markedet biblioteket hallen parken "
    "rådhuset gården bakken søen øen",
]


def prose(seed, words=120):
    """Danish of exactly so many words, with no names, and unlike that of any other seed."""
    choose = random.Random(seed).choice
    text = []
    while len(text) < words:
        who, does, kind, things, at, place = (choose(part.split()) for part in _PARTS)
        text += f"{who.capitalize()} {does} de {kind} {things} {at} {place}.".split()
        text += choose(["", "", "Det er ikke så meget."]).split()
    return " ".join(text[:words]).rstrip(".") + "."


def comment(body, *, author="someone", hidden=False, **fields):
    """A hidden comment lies behind a "more comments" stub, and costs a request of its own."""
    return {"body": body, "author": author, "hidden": hidden, **fields}


class Loopback:
    """Serves `answer(path, parameters)`, which returns a status, headers and a body."""

    def __init__(self):
        self.requests = []  # the paths asked for, tokens aside
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.credentials = Credentials(CLIENT_ID, CLIENT_SECRET, "kohera tests", self.url)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, path, parameters):
        raise NotImplementedError


class FakeReddit(Loopback):
    """Serves r/Denmark. r/private is forbidden, r/banned is not found, and others redirect.

    `threads` maps a thread's id to its comments, each a body or a `comment(...)`. The ids of
    thread "a" are "ac0", "ac1" and so on. `comments` holds them by id: change or delete one
    there and the server follows. Each status put in `failures` answers one coming request.
    """

    def __init__(self, threads):
        super().__init__()
        self.threads = list(threads)
        self.failures = []
        self.comments = {}
        for thread, comments in threads.items():
            for number, fields in enumerate(comments):
                fields = comment(fields) if isinstance(fields, str) else fields
                name = fields.get("id", f"{thread}c{number}")
                self.comments[name] = {
                    "id": name,
                    "name": f"t1_{name}",
                    "link_id": f"t3_{thread}",
                    "parent_id": f"t3_{thread}",
                    "subreddit": "Denmark",
                    "replies": "",
                    **fields,
                }

    def answer(self, path, parameters):
        if self.failures and (status := self.failures.pop(0)) != 200:
            return status, {"retry-after": "0"}, {}
        match path.lower().strip("/").split("/"):
            case ["r", "denmark", _]:
                return 200, {}, self._page(parameters.get("after"))
            case ["r", "private", _]:
                return 403, {}, {}
            case ["r", name, _] if name != "banned":
                return 302, {"location": f"{self.url}/subreddits/search"}, {}
            case ["comments", thread] if thread in self.threads:
                return 200, {}, [_listing([self._submission(thread)]), self._forest(thread)]
            case ["api", "morechildren"]:
                things = self._things(parameters["children"].split(","))
                return 200, {}, {"json": {"errors": [], "data": {"things": things}}}
            case ["api", "info"]:
                names = [name.removeprefix("t1_") for name in parameters["id"].split(",")]
                return 200, {}, _listing(self._things(names))
        return 404, {}, {}

    def _page(self, after):
        start = self.threads.index(after.removeprefix("t3_")) + 1 if after else 0
        page = self.threads[start : start + 100]
        last = f"t3_{page[-1]}" if start + 100 < len(self.threads) else None
        return _listing([self._submission(thread) for thread in page], last)

    def _in_thread(self, thread):
        return [data for data in self.comments.values() if data["link_id"] == f"t3_{thread}"]

    def _submission(self, thread):
        count = len(self._in_thread(thread))
        data = {"id": thread, "name": f"t3_{thread}", "title": "En tråd", "num_comments": count}
        return {"kind": "t3", "data": data}

    def _forest(self, thread):
        children = []
        for data in self._in_thread(thread):
            stub = {key: data[key] for key in ("id", "name", "parent_id")}
            stub |= {"count": 1, "children": [data["id"]]}
            hidden = data["hidden"]
            children.append({"kind": "more" if hidden else "t1", "data": stub if hidden else data})
        return _listing(children)

    def _things(self, names):
        return [{"kind": "t1", "data": self.comments[n]} for n in names if n in self.comments]


def _listing(children, after=None):
    return {"kind": "Listing", "data": {"children": children, "after": after}}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        if address.path == "/api/v1/access_token":
            status, headers, body = self._token()
        else:
            self.server.owner.requests.append(address.path)
            parameters = dict(parse_qsl(f"{address.query}&{form}"))
            status, headers, body = self.server.owner.answer(address.path, parameters)
        payload = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {**headers, "content-length": len(payload)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)

    do_POST = do_GET

    def _token(self):
        expected = b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if self.headers["authorization"] != f"Basic {expected}":
            return 401, {}, {"error": 401}
        return 200, {}, {"access_token": "made-up-token", "expires_in": 3600, "scope": "*"}

    def log_message(self, *arguments):
        pass
