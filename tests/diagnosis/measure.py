"""How often value-only diagnosis names the stage that a fault was injected into.

    python tests/diagnosis/measure.py [IMAGES [SEED [DESIGN]]]

Each of the five stages gets a fifth of the images, and its faults take turns. An image counts only if the sound reader
answers it rightly and the spoilt one does not, since only then is the cause known. A fault that leaves the answer right
is counted as harmless and drawn again, up to DRAWS times on each of MOST_IMAGES images; then the next fault has its
turn. `ambiguous` and `several stages` count as misses. The diagnosis gets the value label, and no geometry.
"""

import copy
import runpy
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from baseline import Reader
from baseline.benchmarks.predict import available_cores
from baseline.diagnosis.findings import examine
from baseline.images import open_image
from baseline.synthetic import Chance
from baseline.synthetic.cases import appearances, generate_cases
from baseline.synthetic.folder import Case
from baseline.synthetic.registry import KINDS
from baseline.synthetic.scene import NUMERIC_DESIGNS
from geometry.parts import TextKind
from geometry.warp import Photo

FAULTS = runpy.run_path(str(Path(__file__).with_name("faults.py")))["FAULTS"]
DRAWS, MOST_IMAGES = 6, 3
HARMLESS = "harmless"


def with_stages(reader, stages):
    changed = copy.copy(reader)
    changed.stages = stages
    return changed


def read_rightly(reader, pictures):
    """The pictures that the sound reader gets right, each with stages that remember what they found in it."""
    for case, pixels in pictures:
        faces = reader.stages.detect(Photo(pixels))
        remembering = {name: cache(getattr(reader.stages, name)) for name in ("pointer", "ticks", "ocr")}
        stages = replace(reader.stages, detect=lambda photo, faces=faces: faces, **remembering)
        if case.question.label.judge(with_stages(reader, stages).read(pixels, case.question.text).answer).correct:
            yield case, pixels, stages


def pictures_for(name, cases):
    """Some faults need a neighbour or a second scale to take."""
    for case in cases:
        pixels = open_image(case.question.image.load())
        if name == "prefers_a_neighbour":
            neighbour = open_image(next(cases).question.image.load(), len(pixels) * 3 // 4)
            pixels = np.hstack([pixels, np.pad(neighbour, [(0, len(pixels) - len(neighbour)), (0, 0), (0, 0)], "edge")])
        if name != "takes_the_other_scale" or sum(text.box.kind == TextKind.UNIT for text in case.truth[0].texts) > 1:
            yield case, pixels


def measure(stage, count, seed, design=None):
    """For each fault of a stage, how often each verdict was given. Each stage has pictures of its own."""
    reader, chance, verdicts = Reader(threads=1), Chance(f"{stage} {seed}"), defaultdict(Counter)
    analog = [name for name in appearances() if KINDS[name].design not in NUMERIC_DESIGNS]
    names = [name for name in analog if design in (None, KINDS[name].design)]
    cases, turns, counted = generate_cases(10**9, chance.getrandbits(32), names), cycle(FAULTS[stage].items()), 0
    while counted < count:
        name, spoil = next(turns)
        pictures = islice(read_rightly(reader, pictures_for(name, cases)), MOST_IMAGES)
        for case, pixels, stages in (picture for picture in pictures for _ in range(DRAWS)):
            spoilt = with_stages(reader, spoil(stages, case, Chance(chance.random())))
            blame = examine(spoilt, Case(case.question), pixels).blame
            verdicts[name][blame.stage if blame else HARMLESS] += 1
            if blame:
                counted += 1
                break
    return verdicts


def line(title, named, verdicts):
    wrong = verdicts.total() - verdicts[HARMLESS]
    return f"{title}: {named} of {wrong} named, {100 * named / max(wrong, 1):.1f}%; {verdicts[HARMLESS]} harmless"


if __name__ == "__main__":
    count, seed, design = [*sys.argv[1:], *(200, 0, None)[len(sys.argv) - 1 :]]
    named, everything = 0, Counter()
    with ProcessPoolExecutor(available_cores()) as pool:
        results = pool.map(partial(measure, count=int(count) // len(FAULTS), seed=int(seed), design=design), FAULTS)
        for stage, verdicts in zip(FAULTS, results, strict=True):
            together = sum(verdicts.values(), Counter())
            named, everything = named + together[stage], everything + together
            print(line(stage, together[stage], together))
            for name, counts in verdicts.items():
                print(f"  {name.replace('_', ' ')}: {dict(counts.most_common())}", flush=True)
    print(line("all", named, everything))
