"""`kith usage`: what models have used and cost."""

from typing import Annotated, Any

import typer

from kith.cli.output import Json, result, table
from kith.cli.reach import connect


def usage(
    days: Annotated[int, typer.Option(help="How many days, ending with today.")] = 7,
    as_json: Json = False,
) -> None:
    """Show tokens and cost by day, model and purpose."""
    with connect() as client:
        report = client.call("GET", "/api/usage", days=days)
    result(as_json, report, _in_words(report))


def _in_words(report: dict[str, Any]) -> str:
    from kith.core.tally import Tally, dollars

    days, cap = len(report["days"]), report["background"]
    period = "Today" if days == 1 else f"The last {days} days"
    parts = [f"{period}: {Tally.model_validate(report['total']).in_words}"]
    for title, key, label in (
        ("By day", "days", "day"),
        ("By model", "models", "label"),
        ("By purpose", "purposes", "label"),
    ):
        used = [(row[label], Tally.model_validate(row)) for row in report[key] if row["calls"]]
        lines = [(f"  {name}", f"{u.tokens_in_words:>18}", u.cost_in_words) for name, u in used]
        parts += [f"{title}\n{table(lines)}"] if lines else []
    parts.append(
        f"Background work today: {cap['tokens']:,} of {cap['most_tokens']:,} tokens, "
        f"{dollars(cap['dollars'])} of {dollars(cap['most_dollars'])}"
    )
    return "\n\n".join(parts)
