"""Drives Label Studio with the requests that its page sends after "Label All Tasks"."""

import json
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.tools.client import HOST, Client
from benchmarks.tools.tool import Annotator, Tool

PROJECT = 1  # the first of a new site
NO_TELEMETRY = {
    "LABEL_STUDIO_COLLECT_ANALYTICS": "false",
    "LABEL_STUDIO_LATEST_VERSION_CHECK": "false",
    "LABEL_STUDIO_SENTRY_DSN": "",
    "LABEL_STUDIO_FRONTEND_SENTRY_DSN": "",
    "LABEL_STUDIO_FEATURE_FLAGS_OFFLINE": "true",
}
LABEL_CONFIG = """<View><Text name="text" value="$text"/>
<Choices name="rating" toName="text" choice="single-radio" required="true">
<Choice value="1"/><Choice value="2"/><Choice value="3"/></Choices></View>"""


def annotation(rating: int) -> dict[str, Any]:
    choice = {"from_name": "rating", "to_name": "text", "type": "choices"}
    return {"result": [choice | {"value": {"choices": [str(rating)]}}]}


class LabelStudioAnnotator(Annotator):
    def current(self) -> str:
        # Sending filters or a selection would switch to a queue that ignores task locks.
        path = f"/api/dm/actions?id=next_task&project={PROJECT}"
        return str(self.client.post(path, {"project": PROJECT})["id"])

    def rate(self, text: str, rating: int) -> None:
        data = annotation(rating) | {"project": PROJECT, "lead_time": 30}
        self.client.post(f"/api/tasks/{text}/annotations?project={PROJECT}", data)

    def advance(self) -> str:
        return self.current()


class LabelStudio(Tool):
    name = "Label Studio"
    login_page = "/user/login/"
    rating_page = f"/projects/{PROJECT}/data?labeling=1"
    text_selector = ".lsf-htx-richtext"
    advance_key = "Control+Enter"

    def __init__(self, executable: Path, home: Path) -> None:
        super().__init__(executable, home)
        self.environment |= NO_TELEMETRY
        self.names: dict[int, str] = {}

    def server_arguments(self) -> list[str]:
        address = ["--internal-host", HOST, "--port", str(self.port)]
        return ["start", "--no-browser", *address, "--data-dir", str(self.home)]

    def set_up(self, texts: Iterable[str]) -> float:
        with self.serve() as seconds:
            self.create_project()
            self.import_tasks(json.dumps([{"text": text} for text in texts]).encode())
        return seconds

    def create_project(self) -> None:
        self.curator = self.sign_up("curator").client
        settings = {"title": "Ratings", "label_config": LABEL_CONFIG, "maximum_annotations": 1}
        self.curator.post("/api/projects/", settings)

    def import_tasks(self, tasks: bytes, limit: float = 60) -> dict[str, Any]:
        return self._curator(limit).post(f"/api/projects/{PROJECT}/import", tasks)

    def export(self, limit: float = 60) -> bytes:
        """The rated tasks, as JSON."""
        return self._curator(limit).get(f"/api/projects/{PROJECT}/export?exportType=JSON")

    def sign_up(self, name: str) -> Annotator:
        client = Client(self.port)
        client.get("/user/signup/")
        form = {"email": f"{name}@example.org", "password": secrets.token_urlsafe()}
        client.submit("/user/signup/", form)
        self.names[json.loads(client.get("/api/current-user/whoami"))["id"]] = name
        return LabelStudioAnnotator(name, client)

    def stored(self) -> list[tuple[str, str]]:
        return [
            (self.names[each["completed_by"]], str(task["id"]))
            for task in json.loads(self.export())
            for each in task["annotations"]
        ]

    def _curator(self, limit: float) -> Client:
        client = Client(self.port, limit)
        client.cookies = self.curator.cookies
        return client
