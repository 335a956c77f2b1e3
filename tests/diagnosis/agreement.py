"""How often value-only diagnosis agrees with a look at real failures.

    python tests/diagnosis/agreement.py DATA/scalebench

real_failures.jsonl has the first 60 wrong answers to ScaleBench's training questions in a shuffled order, one
question a photo. Its stages are model-labelled: a model looked at each overlay, with the question, the label and the
answer, and saw neither the diagnosis nor the reader's doubts. The stage "label" marks a label that looks wrong, which
no diagnosis can name. A row counts only while the reader still gives the answer that was looked at.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from baseline import Reader
from baseline.benchmarks.datasets import load_dataset
from baseline.diagnosis.blame import AMBIGUOUS, SEVERAL
from baseline.diagnosis.findings import examine_all
from baseline.synthetic.folder import Case


def measure(folder, reader):
    """How many failures have each pair of the stage that was seen and the stage that is diagnosed."""
    lines = Path(__file__).with_name("real_failures.jsonl").read_text("utf-8").splitlines()
    seen = {row["id"]: row for row in map(json.loads, lines)}
    cases = [Case(question) for question in load_dataset(folder, "train") if question.id in seen]
    looked_at = ((seen[finding.question.id], finding) for finding in examine_all(reader, cases, workers=2))
    return Counter((row["stage"], one.blame.stage) for row, one in looked_at if one.result.answer == row["answer"])


if __name__ == "__main__":
    pairs = measure(sys.argv[1], Reader(threads=1))
    for stage in sorted({seen for seen, _ in pairs}):
        verdicts = Counter({named: count for (seen, named), count in pairs.items() if seen == stage})
        print(f"seen {stage} ({verdicts.total()}): {', '.join(f'{name} {n}' for name, n in verdicts.most_common())}")
    for title, counts in {
        "all": lambda seen, named: True,
        "where the label looks right": lambda seen, named: seen != "label",
        "and one stage is named": lambda seen, named: seen != "label" and named not in (AMBIGUOUS, SEVERAL),
    }.items():
        agreeing = [seen == named for seen, named in pairs.elements() if counts(seen, named)]
        print(f"{title}: {sum(agreeing)} of {len(agreeing)} agree, {100 * sum(agreeing) / len(agreeing):.1f}%")
