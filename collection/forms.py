from collections.abc import Sequence
from typing import Any

from django import forms

from collection import uploads
from collection.orders import Order
from collection.pipeline import PER_THREAD
from collection.sources.reddit import LISTINGS, PERIODS


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFiles(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [super(SeveralFiles, self).clean(file) for file in data or []]


class UploadForm(forms.Form):
    upload = SeveralFiles(
        label="File",
        required=False,
        help_text="CSV, TSV, Excel, JSON, JSONL, Parquet, a zip or several text files, up to 1 GB.",
    )
    inbox = forms.ChoiceField(label="Or a file in the server's inbox", required=False)
    source = forms.ChoiceField(
        label="It holds",
        initial="file",
        widget=forms.RadioSelect,
        choices=[
            ("file", "Texts to be rated"),
            ("rated", "Texts with ratings, from another tool or a release"),
            ("dump", "A Reddit dump (Pushshift or Arctic Shift)"),
            ("danfever", "DanFEVER's Wikipedia articles"),
        ],
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if waiting := [(handle, path.name) for handle, path in uploads.inbox().items()]:
            self.fields["inbox"].choices = [("", "—"), *waiting]  # type: ignore[attr-defined]
        else:
            del self.fields["inbox"]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["upload"] or self.cleaned_data.get("inbox")):
            self.add_error("upload", "Choose a file.")


class OrderForm(forms.Form):
    """The options that every source has. Its fields are named as those of `Order`."""

    limit = forms.IntegerField(
        label="Most texts to keep",
        required=False,
        min_value=1,
        max_value=10_000_000,
        help_text="A random sample. Leave it empty to keep all that qualify.",
    )
    seed = forms.IntegerField(
        initial=0,
        required=False,
        min_value=0,
        max_value=2**31,
        help_text="The same seed gives the same sample.",
    )

    def order(self, source: str, path: object = "") -> Order:
        fixed = {"source": source, "path": str(path), "dry_run": "dry_run" in self.data}
        return Order.from_options(self.cleaned_data | fixed)


class DumpForm(OrderForm):
    field_order = ["subreddit"]
    subreddit = forms.CharField(
        initial="Denmark",
        required=False,
        max_length=50,
        help_text="Leave it empty to take them all.",
    )
    per_thread = forms.IntegerField(
        label="Most texts from one thread", initial=PER_THREAD, min_value=1, max_value=10**6
    )


class RedditForm(DumpForm):
    field_order = ["subreddit", "listing", "period"]
    subreddit = forms.CharField(initial="Denmark", max_length=50)
    listing = forms.ChoiceField(choices=[(name, name) for name in LISTINGS], initial="top")
    period = forms.ChoiceField(choices=[(name, name) for name in PERIODS], initial="year")


class TableForm(OrderForm):
    domain = forms.CharField(
        required=False,
        max_length=100,
        help_text="The kind of text, such as “essay”. It replaces a domain column.",
    )
    licence = forms.CharField(required=False, max_length=200, help_text="Releases pass it on.")
    credit = forms.CharField(
        required=False, max_length=500, help_text="Whom releases should credit."
    )

    def add_columns(self, columns: Sequence[str], found: dict[str, str | None]) -> None:
        choices = [("", "—"), *((column, column) for column in columns)]
        pickers = {
            f"{role}_column": forms.ChoiceField(
                label=f"{'Thread or article' if role == 'group' else role.capitalize()} column",
                choices=choices,
                initial=column,
                required=role == "text" and column is None,
            )
            for role, column in found.items()
        }
        self.fields = pickers | self.fields


class CredentialsForm(forms.Form):
    client_id = forms.CharField(widget=forms.PasswordInput({"autocomplete": "off"}))
    client_secret = forms.CharField(widget=forms.PasswordInput({"autocomplete": "off"}))
