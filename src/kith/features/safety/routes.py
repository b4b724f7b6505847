"""Standing rules, the audit trail, the hosts contacted and the emergency lock, over HTTP."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from kith.accounts.guard import Pin
from kith.agent.needs import MySpace, TheContacts, TheLock
from kith.features.safety.audit import Audited, Kind, audit
from kith.gate.grants import SavedGrant
from kith.net.contacts import Contact
from kith.store.record import LAST_ID

ROUTES = APIRouter()


@ROUTES.get("/rules")
async def list_rules(space: MySpace) -> list[SavedGrant]:
    """What has been allowed for always."""
    return space.grants.all


@ROUTES.delete("/rules/{rule}", status_code=204)
async def remove_rule(rule: Annotated[int, Path(ge=0, le=LAST_ID)], space: MySpace) -> None:
    await space.grants.remove(rule)
    space.screens.changed("safety")


@ROUTES.get("/audit")
async def list_audit(
    space: MySpace,
    kind: Kind = "all",
    q: Annotated[str, Query(max_length=200)] = "",
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    before: Annotated[int, Query(ge=0, le=LAST_ID)] = LAST_ID,
) -> list[Audited]:
    """Newest first. For the next page, pass the last step's id as `before`."""
    return await audit(space, kind, q.strip(), limit, before)


@ROUTES.get("/hosts")
async def list_hosts(
    contacts: TheContacts, limit: Annotated[int, Query(ge=1, le=100_000)] = 1000
) -> list[Contact]:
    """Each host and purpose, the most recently contacted first."""
    return await contacts.recent(limit)


@ROUTES.delete("/hosts", status_code=204)
async def clear_hosts(contacts: TheContacts, pin: Pin, space: MySpace) -> None:
    await pin.demand()
    await contacts.clear()
    space.screens.changed("safety")


@ROUTES.post("/lock", status_code=204)
async def lock(emergency: TheLock) -> None:
    """Stop every turn and job, and sign every browser out. Tokens wait until it is lifted."""
    await emergency.lock()


@ROUTES.delete("/lock", status_code=204)
async def unlock(emergency: TheLock) -> None:
    """Only the terminal on this computer gets this far while it is on. Signing in lifts it too."""
    await emergency.unlock()
