import json
import zipfile

import pytest

from annotation.loading.readers import find_labels, read_rated
from kohera.errors import KoheraError
from kohera.languages import LANGUAGES

DANISH = LANGUAGES["da"]


def votes(path, **columns):
    records = read_rated(path, DANISH, (1, 3), levels={"low": 1, "high": 3}, columns=columns)
    return [(r.text, [(vote.rater, vote.value) for vote in r.votes]) for r in records]


def annotation(who, cancelled=False, **answers):
    result = [
        {"from_name": name, "type": next(iter(value)), "value": value}
        for name, value in answers.items()
    ]
    return {"completed_by": who, "was_cancelled": cancelled, "result": result}


def task(text, *annotations):
    predictions = [annotation(None, quality={"choices": ["Low"]})]
    return {"id": 1, "annotations": annotations, "predictions": predictions, "data": {"text": text}}


def test_label_studio_gives_each_annotators_rating_and_nothing_else(saved):
    first = task(
        "a",
        annotation(1, quality={"choices": ["High"]}, note={"textarea": ["Fin"]}),
        annotation({"id": 2, "email": "bo@example.org"}, quality={"rating": 2}),
        annotation(3, cancelled=True, quality={"choices": ["Low"]}),
    )
    path = saved([first, task("b")])
    assert votes(path) == [("a", [("annotator-1", 3), ("annotator-2", 2)]), ("b", [])]
    assert find_labels(path, DANISH) == ["High"]


def test_several_choices_for_one_text_are_refused(saved):
    path = saved([task("a"), task("b", annotation(1, quality={"choices": ["Low", "High"]}))])
    with pytest.raises(KoheraError, match=r"item 2: the text has several labels \(Low, High\)"):
        votes(path)


def test_one_of_several_questions_must_be_chosen(saved):
    path = saved([task("a", annotation(1, flow={"rating": 2}, tone={"rating": 3}))])
    with pytest.raises(KoheraError, match="several questions: flow, tone"):
        votes(path)
    assert votes(path, rating="tone") == [("a", [("annotator-1", 3)])]
    with pytest.raises(KoheraError, match="answers “mood”"):
        votes(path, rating="mood")


def test_annotations_of_another_shape_are_refused(saved):
    with pytest.raises(KoheraError, match="item 1: these are not Label Studio annotations"):
        votes(saved([{"annotations": [[1]], "data": {"text": "a"}}]))


@pytest.mark.parametrize("answer", ["High", [{"rating": 3}], {"choices": ["High"]}])
def test_label_studios_short_json_is_read(saved, answer):
    row = {"text": "a", "id": 1, "annotation_id": 5, "lead_time": 2.5}
    path = saved([row | {"flow": answer, "annotator": 1}, row | {"flow": "Low", "annotator": 2}])
    assert votes(path) == [("a", [("annotator-1", 3), ("annotator-2", 1)])]


def test_label_studios_csv_is_read(saved):
    path = saved('annotation_id,annotator,flow,id,text\n5,1,"[{""rating"":2}]",1,a\n')
    assert votes(path) == [("a", [("annotator-1", 2)])]


def doccano(*labels):
    rows = ({"id": i, "text": f"t{i}", "label": x, "Comments": []} for i, x in enumerate(labels))
    return "\n".join(map(json.dumps, rows))


def test_a_doccano_label_is_an_imported_one(saved):
    assert votes(saved(doccano(["high"], []), "bo.jsonl")) == [("t0", [("", 3)]), ("t1", [])]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (doccano([], ["low", "high"]), "bo.jsonl"),
        ("id,text,label,Comments\n1,a,low#high,\n", "bo.csv"),
    ],
)
def test_several_doccano_labels_are_listed_for_mapping_but_refused(saved, content, name):
    path = saved(content, name)
    assert find_labels(path, DANISH) == ["low", "high"]
    with pytest.raises(KoheraError, match="2: the text has several labels"):
        votes(path)


def test_doccanos_zip_has_a_file_for_each_annotator(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("bo.jsonl", doccano(["high"], []))
        archive.writestr("ib.jsonl", doccano(["low"], ["low"]))
    assert votes(tmp_path / "export.zip") == [("t0", [("bo", 3), ("ib", 1)]), ("t1", [("ib", 1)])]
