from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext_lazy as _

from kohera.projects.configuration import SETTINGS
from kohera.projects.guidelines import Level, Wording
from kohera.projects.models import Project, Role


class NewProjectForm(forms.Form):
    name = forms.CharField(max_length=100)
    language_code = forms.ChoiceField(
        label="Language of the texts",
        choices=Project._meta.get_field("language_code").choices or [],
    )


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = SETTINGS
        widgets = {"test_share": forms.NumberInput({"step": "any"})}
        labels = {
            "gold_every": "Texts per gold text",
            "keep_wikipedia_names": "Keep names in Wikipedia texts",
        }
        help_texts = {
            "scale_max": "The scale is fixed from the first rating on.",
            "max_length": "In words, or in characters for Chinese.",
            "test_share": "0.2 puts a fifth of new texts in the test set. No text changes split.",
            "lease_minutes": "How long a text waits for an annotator who has left.",
            "gold_every": "On average, if you have marked any texts as gold.",
            "keep_wikipedia_names": "Other identifiers are always masked.",
            "reddit_permission": "What Reddit has allowed you. Until then, releases give the "
            "licence of Reddit texts as “none granted”.",
        }


class GuidelinesForm(forms.Form):
    def __init__(self, data: Any, wording: Wording) -> None:
        super().__init__(data)
        self.values = [level.value for level in wording.levels]
        self.fields["question"] = forms.CharField(max_length=300, initial=wording.question)
        for level in wording.levels:
            self.fields[f"name_{level.value}"] = forms.CharField(
                label=f"Name of level {level.value}", max_length=50, initial=level.name
            )
            self.fields[f"definition_{level.value}"] = forms.CharField(
                label=f"Definition of level {level.value}",
                max_length=500,
                required=False,
                initial=level.definition,
            )
        self.fields["body"] = forms.CharField(
            label="Guidelines",
            help_text="Markdown works here: **bold**, and lists with a dash.",
            max_length=50_000,
            required=False,
            initial=wording.body,
            widget=forms.Textarea({"rows": 14}),
        )

    def wording(self) -> Wording:
        data = self.cleaned_data
        levels = (Level(x, data[f"name_{x}"], data[f"definition_{x}"]) for x in self.values)
        return Wording(data["question"], tuple(levels), data["body"].replace("\r\n", "\n"))


class MemberForm(forms.Form):
    name = forms.CharField(max_length=150)
    role = forms.ChoiceField(choices=Role.choices)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=100)


class SignUpForm(auth_forms.UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("One word, without spaces.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].help_text = ""
