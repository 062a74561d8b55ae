from argparse import Namespace

from django.utils.module_loading import import_string

from annotation.agreement import table
from annotation.demo import flow
from annotation.models import Report
from annotation.progress import tallies
from annotation.releases.files.summary import size_table
from kohera import commands


class Command(commands.Command):
    help = "Run the whole flow on a bundled, model-labelled sample."

    def run(self, options: Namespace) -> None:
        release = flow.run(self.progress)
        import_string("modelling.retraining.train_now")(release, self.progress)
        scores = import_string("modelling.summary.scores")(release)
        project = release.project
        agreement, total = Report.objects.get(project=project).content, tallies(project).total
        measured = [row for row in table.rows(agreement) if row.kind != "pair"]
        result = {"project": project.slug, "version": release.version, "path": str(release.path)}
        self.report(
            result
            | {
                "model_labelled": True,
                "left_to_rate": total.texts - total.ready,
                "test_f1": scores,
            },
            f"Release v{release.version}, model-labelled, is in {release.path}\n",
            commands.aligned(size_table(release.manifest)),
            "\nAgreement between the model's two readings\n",
            commands.aligned([row[:5] for row in table.as_cells(measured)]),
            "",
            commands.aligned(
                [["Recipe", "Test F1"], *([name, f"{f1:.2f}"] for name, f1 in scores.items())]
            ),
            f"\n{total.texts - total.ready} texts are left for you to rate: run `kohera serve`.",
        )
