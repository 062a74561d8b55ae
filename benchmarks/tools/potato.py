"""Drives Potato with the requests that its page sends when Next is pressed."""

import json
import re
import secrets
from collections.abc import Iterable

from benchmarks.tools.client import HOST, Client, RequestFailed
from benchmarks.tools.texts import write_jsonl
from benchmarks.tools.tool import Annotator, Tool

CONFIG = {
    "annotation_task_name": "Ratings",
    "task_dir": ".",
    "output_annotation_dir": "output",
    "data_files": ["texts.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "num_annotators_per_item": 1,
    "max_annotations_per_user": 100,  # or the first annotator is given every text
    "annotation_schemes": [
        {
            "annotation_type": "radio",
            "name": "rating",
            "description": "How coherent is the text?",
            "labels": ["1", "2", "3"],
            "sequential_key_binding": True,
        }
    ],
}
TEXT_ID = re.compile(rb'name="instance_id"[^>]* value="([^"]+)"')


class PotatoAnnotator(Annotator):
    def current(self) -> str:
        found = TEXT_ID.search(self.client.get(Potato.rating_page))
        if not found:
            raise RequestFailed("no text")
        self.text = found[1].decode()
        return self.text

    def rate(self, text: str, rating: int) -> None:
        data = {"instance_id": text, "annotations": {f"rating:{rating}": str(rating)}}
        if (
            self.client.post("/updateinstance", data | {"span_annotations": []})["status"]
            == "error"
        ):
            raise RequestFailed("refused")

    def advance(self) -> str:
        data = json.dumps({"action": "next_instance", "instance_id": self.text}).encode()
        headers = {"Content-Type": "application/json", "X-Potato-Navigation": "1"}
        self.client.send("POST", Potato.rating_page, data, headers)
        return self.current()


class Potato(Tool):
    name = "Potato"
    login_page = "/"
    rating_page = "/annotate"
    text_selector = "#text-content"
    advance_key = "ArrowRight"

    def server_arguments(self) -> list[str]:
        return ["start", "config.yaml", "--host", HOST, "--port", str(self.port)]

    def set_up(self, texts: Iterable[str]) -> float:
        rows = ({"id": f"t{number}", "text": text} for number, text in enumerate(texts))
        write_jsonl(self.home / "texts.jsonl", rows)
        (self.home / "config.yaml").write_text(json.dumps(CONFIG))  # JSON is YAML
        with self.serve() as seconds:
            return seconds

    def sign_up(self, name: str) -> Annotator:
        client = Client(self.port)
        client.submit("/register", {"email": name, "pass": secrets.token_urlsafe()})
        return PotatoAnnotator(name, client)

    def stored(self) -> list[tuple[str, str]]:
        return [
            (path.parent.name, text)
            for path in self.home.glob("output/*/user_state.json")
            for text, labels in json.loads(path.read_bytes())[
                "instance_id_to_label_to_value"
            ].items()
            if labels
        ]
