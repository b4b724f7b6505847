"""What one conversation used, read from its replies."""

from kith.core.tally import Tally
from kith.store.database import Database


async def used_in(db: Database, conversation: str) -> Tally:
    """A version that was set aside was paid for too. A reply taken over from one counts once."""
    [row] = await db.rows(
        """
        SELECT count(*) AS calls,
            total(json_extract(usage, '$.input')) AS input,
            total(json_extract(usage, '$.output')) AS output,
            total(json_extract(usage, '$.cached')) AS cached,
            total(json_extract(usage, '$.cost')) AS cost,
            total(json_extract(usage, '$.cost') IS NULL) AS unpriced
        FROM (
            SELECT json_extract(body, '$.usage') AS usage FROM all_entries
            WHERE conversation = ? AND kind = 'reply' AND json_extract(body, '$.copy_of') IS NULL
        )
        WHERE usage NOT NULL
        """,
        conversation,
    )
    return Tally.model_validate(dict(row))
