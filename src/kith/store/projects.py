"""A person's projects. Their table is made with that of the conversations, which read it."""

import sqlite3
import unicodedata

from kith.core.conversation import Project
from kith.core.errors import Conflict, NotFound
from kith.core.spelling import did_you_mean
from kith.store.database import Database


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class Projects:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def all(self) -> list[Project]:
        rows = await self._db.rows("SELECT * FROM projects ORDER BY folded")
        return [Project.model_validate(dict(row)) for row in rows]

    async def find(self, project: str) -> Project:
        """By its id, or by its name in any case."""
        rows = await self._db.rows(
            "SELECT * FROM projects WHERE id = ?1 OR folded = ?2 ORDER BY id = ?1 DESC",
            project,
            _folded(project),
        )
        if rows:
            return Project.model_validate(dict(rows[0]))
        hint = did_you_mean(project, [each.name for each in await self.all()])
        fix = hint or " Look under Projects, or run: kith project list"
        raise NotFound(f"There is no project {project!r:.80}.{fix}")

    async def add(self, project: Project) -> None:
        sql = """
            INSERT INTO projects (id, name, folded, instructions, workspace, coding)
            VALUES (:id, :name, :folded, :instructions, :workspace, :coding)
        """
        await self._write(sql, project)

    async def change(self, project: Project, fields: set[str]) -> None:
        """Only these are written, so that two changes at once both count."""
        columns = fields | {"folded"} if "name" in fields else fields
        changes = ", ".join(f"{column} = :{column}" for column in columns)
        await self._write(f"UPDATE projects SET {changes} WHERE id = :id", project)

    async def delete(self, project: str) -> None:
        """Its conversations stay, in no project."""

        def work(db: sqlite3.Connection) -> None:
            for kept in ("main", "memory"):
                sql = f"UPDATE {kept}.conversations SET project = NULL WHERE project = ?"
                db.execute(sql, (project,))
            db.execute("DELETE FROM projects WHERE id = ?", (project,))

        await self._db.write(work)

    async def _write(self, sql: str, project: Project) -> None:
        values = {**dict(project), "folded": _folded(project.name)}
        try:
            await self._db.write(lambda db: db.execute(sql, values).rowcount)
        except sqlite3.IntegrityError:
            raise Conflict(
                f"There is a project “{project.name}” already. Pick another name."
            ) from None
