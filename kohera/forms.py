"""Renders every form with one template, so that labels, hints and errors look alike."""

from typing import Any

from django.forms.renderers import DjangoTemplates
from django.template.loader import get_template


class Renderer(DjangoTemplates):
    form_template_name = "parts/form.html"

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("parts/"):
            return get_template(template_name)
        return super().get_template(template_name)
