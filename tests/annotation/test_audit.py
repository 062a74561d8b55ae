import json

import pytest

from tests import make


@pytest.fixture
def records():
    twice, alike = make.prose(), make.prose()
    return [
        make.record(twice, label=1),
        make.record(twice.upper(), label=2, split="test"),
        make.record(alike, label=3),
        make.record(f"{alike} Og lidt til.", label=3),
        make.record(f"{make.prose()} Se [her](https://example.dk) &amp; der.", label=2),
        make.record(f"{make.prose()} Skriv til post@example.dk.", label=2),
        make.record("Alt for kort.", label=2),
    ]


EXPECTED = {
    "duplicates": 1,
    "near_duplicates": 1,
    "across_splits": 1,
    "conflicting_labels": 1,
    "markup": 1,
    "identifiers": 1,
    "length": 1,
    "rare_levels": 3,
}


def counts(findings):
    return {name: findings[name]["count"] for name in EXPECTED}


def test_a_projects_audit_finds_each_fault_and_quotes_no_text(project, records):
    texts = make.store(project, records)
    findings = make.command("audit", "corpus")
    assert counts(findings) == EXPECTED
    assert findings["across_splits"]["examples"][0]["ids"] == [
        texts[0].public_id,
        texts[1].public_id,
    ]
    assert "example.dk" not in json.dumps(findings)


def test_files_are_audited_as_one_data_set(db, records, tmp_path):
    for split in ("train", "test"):
        rows = [
            json.dumps({"text": r.text, "rating": r.votes[0].value})
            for r in records
            if r.split == split
        ]
        (tmp_path / f"set.{split}.jsonl").write_text("\n".join(rows))
    assert counts(make.command("audit", *tmp_path.iterdir())) == EXPECTED


def test_each_release_is_audited_for_its_page(project, records, researcher):
    make.store(project, records)
    release = make.release(project)
    make.run_job(project.jobs.get(title="Audit v1"))
    assert counts(make.command("audit", release.path)) == EXPECTED
    findings = make.client(researcher).get(release.get_absolute_url()).context["findings"]
    assert [finding["count"] for finding in findings] == list(EXPECTED.values())
