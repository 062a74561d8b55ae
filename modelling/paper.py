"""Table 3 of Flansmose Mikkelsen, Kinch, Pedersen and Lacroix (LREC 2022), beside Kohera's."""

from collections.abc import Mapping
from typing import Any

COLUMNS = ("accuracy", "precision", "recall", "f1")
TABLE_3 = {
    "majority": ("Majority", (0.57, 0.32, 0.57, 0.41)),
    "lix-rf": ("LIX, RF", (0.49, 0.50, 0.49, 0.49)),
    "egraph-rf": ("Entity graph, RF", (0.50, 0.50, 0.50, 0.50)),
    "conj-rf": ("Conjunctions, RF", (0.59, 0.55, 0.59, 0.53)),
    "features-nb": ("All features, NB", (0.60, 0.55, 0.60, 0.56)),
    "lemmas-lr": ("Lemmas, LR", (0.58, 0.33, 0.58, 0.42)),
    "lemmas-svm": ("Lemmas, SVM", (0.63, 0.59, 0.63, 0.58)),
    "lemmas-nb": ("Lemmas, NB", (0.64, 0.61, 0.64, 0.58)),
    "vectors-rf": ("Word vectors, RF", (0.60, 0.56, 0.60, 0.57)),
    "dabert": ("daBERT", (0.65, 0.61, 0.65, 0.62)),
    "mbert": ("mBERT", (0.67, 0.64, 0.67, 0.63)),
    "xlmr": ("XLM-R", (0.66, 0.63, 0.66, 0.63)),
    "probe": ("Probe", None),
}


def table_3(records: Mapping[str, Mapping[str, Any]]) -> str:
    """A Markdown table, from the record of each recipe that has been tested."""
    rows = [("Model", "Paper: Acc. / Prec. / Rec. / F1", "Kohera", "F1, 95% interval", "Seeds")]
    for name, (title, published) in TABLE_3.items():
        paper = " / ".join(f"{figure:.2f}" for figure in published) if published else "–"
        if test := records.get(name, {}).get("test"):
            measured = " / ".join(f"{test[column]:.2f}" for column in COLUMNS)
            interval = "{:.2f} to {:.2f}".format(*test["intervals"]["f1"])
            rows.append((title, paper, measured, interval, str(len(records[name]["seeds"]))))
        else:
            rows.append((title, paper, "not measured", "–", "–"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" | ".join(map(str.ljust, row, widths)) for row in rows]
    lines.insert(1, " | ".join("-" * width for width in widths))
    return "\n".join(f"| {line} |" for line in lines)
