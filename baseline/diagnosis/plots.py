"""The plots of a report, in one style. Figures are made without pyplot, so no display is needed."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from baseline.benchmarks.score import Estimate

# Okabe and Ito's palette, which colour-blind readers can tell apart, then two greys and a purple
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442", "#999999", "#333333", "#6a3d9a")
STYLE = {
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e6e8eb",
    "font.size": 9,
    "legend.frameon": False,
    "text.parse_math": False,  # names from a data set stay text
    "svg.fonttype": "none",  # the browser's fonts cover more scripts than matplotlib's
    "svg.hashsalt": "",  # the same plot gives the same file
}


class Plot:
    """One pair of axes, of a size in inches: `with plot.drawing() as axes: ...`, then `plot.svg()`."""

    def __init__(self, width: float = 6.4, height: float = 3.4) -> None:
        self._figure = Figure((width, height), layout="constrained")

    @contextmanager
    def drawing(self) -> Iterator[Axes]:
        """Whatever is drawn with a label goes into a legend beside the axes."""
        with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
            axes = self._figure.subplots()
            yield axes
            if axes.get_legend_handles_labels()[0]:
                self._figure.legend(loc="outside right upper")

    def svg(self) -> bytes:
        content = io.BytesIO()
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text
            self._figure.savefig(content, format="svg", metadata={"Date": None})
        return content.getvalue()


def bars(groups: Sequence[str], series: Mapping[str, Sequence[Estimate | None]], measure: str) -> Plot:
    """Horizontal bars with their intervals: one for each series in each group."""
    plot, thickness = Plot(height=0.9 + len(groups) * (0.12 + 0.16 * len(series))), 0.8 / len(series)
    with plot.drawing() as axes:
        for index, (name, estimates) in enumerate(series.items()):
            middle, low, high = _ends(estimates)
            places = np.arange(len(groups)) - 0.4 + (index + 0.5) * thickness
            errors = np.abs([middle - low, high - middle])
            axes.barh(places, middle, thickness, xerr=errors, label=name, error_kw={"lw": 0.7, "ecolor": "#444"})
        axes.set_yticks(range(len(groups)), groups)
        axes.set(xlim=(0, 100), ylim=(len(groups) - 0.5, -0.5), xlabel=measure)
        axes.grid(axis="y", visible=False)
    return plot


def curves(
    steps: Sequence[float] | Sequence[str], series: Mapping[str, Sequence[Estimate | None]], along: str, measure: str
) -> Plot:
    """A line for each series, in a band that is its interval."""
    plot = Plot()
    with plot.drawing() as axes:
        for name, estimates in series.items():
            middle, low, high = _ends(estimates)
            (line,) = axes.plot(steps, middle, marker="o", markersize=3, label=name)
            axes.fill_between(steps, low, high, color=line.get_color(), alpha=0.12, linewidth=0)
        axes.set(ylim=(0, 100), xlabel=along, ylabel=measure)
    return plot


def _ends(estimates: Sequence[Estimate | None]) -> np.ndarray:
    """(3, N): the percentages, and the low and high ends of their intervals."""
    return np.array([(one.percent, *one.interval) if one else (np.nan,) * 3 for one in estimates]).T
