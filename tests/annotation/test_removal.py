import pytest

from annotation import rating
from annotation.erasure import removal
from annotation.queue.leasing import next_texts
from collection.models import Text
from kohera.errors import KoheraError
from kohera.projects import configuration
from kohera.projects.models import Project
from tests import make

pytestmark = pytest.mark.django_db(transaction=True)  # clearing the files takes a VACUUM


def test_an_undone_collection_leaves_the_others_and_can_be_made_again(project, curator, anna):
    kept = make.texts(project, 2, label=2)
    records = [make.record(), make.record(votes={"someone": 1})]
    batch = make.store(project, records)[0].batch
    assert next_texts(anna).texts
    make.client(curator).post(project.url("undo-batch", batch.pk))
    assert make.run_last_job(project).result == {"removed": 2}
    assert list(Text.of(project).order_by("pk")) == kept
    assert next_texts(anna).state == "finished"
    assert len(make.store(project, records)) == 2


def test_undoing_never_takes_a_rated_or_released_text(project, curator, anna):
    batch = make.texts(project, 4)[0].batch
    job = removal.start_undoing(batch, curator.user)
    rating.rate(anna, next_texts(anna).texts[0].id, 2)
    assert "annotators have rated" in make.run_job(job).error
    labelled = make.texts(project, 2, label=2)[0].batch
    make.release(project)
    with pytest.raises(KoheraError, match="a release has been cut"):
        removal.start_undoing(labelled, curator.user)
    assert Text.of(project).count() == 6


def test_an_administrator_deletes_a_project_by_typing_its_name(project, anna, admin_user, home):
    other = configuration.create("other")
    make.texts(other, 2, label=2)
    spared = make.release(other)
    make.store(project, [make.record("Kun her står ordet grævlingehule.", label=1), make.record()])
    make.rate_all(anna)
    make.release(project)
    make.command("train", project.slug, "--recipe", "majority")
    client, url = make.client(admin_user), project.url("delete-project")
    client.post(url, {"name": "other"})
    assert Project.objects.count() == 2
    client.post(url, {"name": project.name})
    assert list(Project.objects.all()) == [other]
    assert (Text.objects.count(), spared.path.exists()) == (2, True)
    assert not list(home.glob("*/corpus"))
