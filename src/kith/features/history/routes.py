"""Searching past conversations over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Query

from kith.accounts.guard import Caller
from kith.agent.needs import MySpace
from kith.features.history.search import Found, find_messages

ROUTES = APIRouter()


@ROUTES.get("/search")
async def search_history(
    q: str, space: MySpace, caller: Caller, limit: Annotated[int, Query(ge=1, le=200)] = 20
) -> list[Found]:
    """Best first, one message a row."""
    return await find_messages(space, caller.audience.in_private(), q, limit)
