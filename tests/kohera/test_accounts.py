import pytest
from django.contrib.auth.models import User
from django.test import Client

from kohera.projects import configuration, invitations
from kohera.projects.models import AuditEntry, Invitation, Token
from tests import make

NEW = {"username": "nyt", "password1": make.PASSWORD, "password2": make.PASSWORD}


def invite(curator, name="Ny Person", role="annotator"):
    return make.client(curator).post(curator.project.url("members"), {"name": name, "role": role})


def test_the_first_link_creates_one_administrator(db, client):
    link = invitations.setup_link()
    client.post(link, NEW)
    assert User.objects.get().is_superuser
    assert "Run the demo" in client.get("/").text
    assert Client().post(link, NEW | {"username": "other"}).status_code == 410
    assert invitations.setup_link() is None


def test_an_invitation_joins_one_project_once(project, curator, client):
    configuration.create("other", name="Another project")
    page = invite(curator)
    assert "works only on the computer" in page.text
    link = page.context["link"]
    assert link.split("/")[-2] not in Invitation.objects.get().digest
    assert client.post(link, NEW, follow=True).redirect_chain[-1][0] == project.url("rate")
    assert "Another project" not in client.get("/").text
    assert Client().get(link).status_code == 410


def test_an_invitation_expires_and_a_new_one_replaces_it(curator, client):
    old, new = (invite(curator).context["link"] for _ in range(2))
    assert (client.get(old).status_code, client.get(new).status_code) == (410, 200)
    Invitation.objects.update(expires="2020-01-01T00:00Z")
    assert client.post(new, NEW).status_code == 410


def test_someone_with_an_account_joins_with_it_and_the_curator_cannot_use_the_link_up(
    project, curator
):
    link = invite(curator, role="researcher").context["link"]
    assert "already" in make.client(curator).post(link).text
    outsider = User.objects.create_user("outsider")
    make.client(outsider).post(link)
    assert project.members.get(user=outsider).role == "researcher"


def test_inviting_an_accounts_name_gives_no_hold_on_that_account(curator, admin_user, client):
    page = client.post(
        invite(curator, admin_user.username).context["link"],
        NEW | {"username": admin_user.username},
    )
    assert "username" in page.context["form"].errors


def test_the_only_curator_cannot_step_down(project, curator):
    invite(curator, "curator", "annotator")
    curator.refresh_from_db()
    assert curator.curates


def test_an_administrator_issues_a_password_link_that_works_once(anna, admin_user, client):
    old_session = make.client(anna)
    link = make.client(admin_user).post(f"/accounts/{anna.user_id}/link/").context["link"]
    fields = {"new_password1": "another long one", "new_password2": "another long one"}
    client.post(link, fields)
    assert User.objects.get(pk=anna.user_id).check_password("another long one")
    assert Client().post(link, fields).status_code == 410
    assert old_session.get("/").status_code == 302
    assert client.get(make.command("password", "anna")["link"]).status_code == 200


def test_one_can_change_ones_password(anna):
    client = make.client(anna)
    fields = {
        "old_password": make.PASSWORD,
        "new_password1": "another long one",
        "new_password2": "another long one",
    }
    assert (
        "has been changed" in client.post("/account/", fields | {"password": ""}, follow=True).text
    )


def test_guessing_passwords_is_throttled(anna, bo, client):
    for _ in range(10):
        client.post("/login/", {"username": "anna", "password": "wrong"})
    assert (
        client.post("/login/", {"username": "anna", "password": make.PASSWORD}).status_code == 429
    )
    assert client.post("/login/", {"username": "bo", "password": make.PASSWORD}).status_code == 302


def test_a_token_is_stored_hashed_and_can_be_revoked(project):
    secret = make.command("member", "corpus", "robot", "--role", "researcher", "--token")["token"]
    client = Client(headers={"Authorization": f"Token {secret}"})
    assert secret not in Token.objects.get().digest
    [token] = client.get("/api/tokens/").json()["results"]
    assert client.delete(f"/api/tokens/{token['id']}/").status_code == 204
    assert client.get("/api/tokens/").status_code == 401


def test_removing_an_annotator_keeps_their_ratings_under_the_pseudonym(project, anna, curator):
    make.texts(project, 2)
    make.rate_all(anna)
    signed_in = make.client(anna)
    make.client(curator).post(project.url("remove-member", anna.pk))
    assert signed_in.get(project.url("rate")).status_code == 404
    rows = make.client(curator).get(project.url("api-ratings")).json()["results"]
    assert [row["annotator"] for row in rows] == ["annotator-1"] * 2
    assert str(AuditEntry.objects.latest("pk")) == "curator removed annotator-1"


@pytest.mark.parametrize("path", ["/login/", "/api/projects/"])
def test_an_oversized_request_is_refused_unread(db, client, path):
    assert client.post(path, b"x", "application/json", CONTENT_LENGTH=str(10**8)).status_code == 413


def test_an_upload_past_the_limit_and_endless_json_are_refused(project, curator):
    client = make.client(curator)
    assert (
        client.post(
            project.url("collect"), {"source": "file"}, CONTENT_LENGTH=str(2**31)
        ).status_code
        == 413
    )
    assert (
        client.post(project.url("api-ratings"), "[" * 100_000, "application/json").status_code
        == 400
    )


def test_inviting_a_name_that_has_joined_changes_nobodys_role(project, curator, anna):
    client, form = make.client(curator), {"name": "anna", "role": "curator"}
    assert b"has joined already" in client.post(project.url("members"), form).content
    assert project.members.get(name="anna").role == "annotator"
    client.post(project.url("members"), form | {"listed": ""})
    assert project.members.get(name="anna").role == "curator"
