"""A score report as tables for the terminal."""

from rich import box
from rich.table import Table
from rich.text import Text

from baseline.benchmarks.score import Report, Summary


def report_tables(report: Report) -> list[Table]:
    tables = [_table("design", [*report.by_design.items(), ("all", report.total)])]
    if report.by_type:
        tables.append(_table("type", list(report.by_type.items())))
    return tables


def _table(heading: str, rows: list[tuple[str, Summary]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(heading, overflow="fold")
    for column in ["n", *(f"{metric} % (95% CI)" for metric in rows[0][1].metrics)]:
        table.add_column(column, justify="right", overflow="fold")
    for name, summary in rows:
        table.add_row(Text(name), str(summary.n), *(str(one or "-") for one in summary.metrics.values()))
    return table
