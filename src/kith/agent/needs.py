"""What a feature's route can ask for. A route reaches only its caller's own space."""

from typing import Annotated

from fastapi import Depends, Request

from kith.accounts.guard import Caller, provided
from kith.agent.emergency import EmergencyLock
from kith.agent.feature import Features
from kith.agent.space import Space
from kith.agent.toolbox import Toolbox
from kith.agent.turns import Turns
from kith.models.routing import Models
from kith.net.contacts import Contacts


async def _turns(request: Request, caller: Caller) -> Turns:
    turns: Turns = request.app.state.turns[caller.person]
    return turns


MyTurns = Annotated[Turns, Depends(_turns)]


async def _space(turns: MyTurns) -> Space:
    return turns.space


MySpace = Annotated[Space, Depends(_space)]
TheModels = Annotated[Models, provided(Models)]
TheContacts = Annotated[Contacts, provided(Contacts)]
TheLock = Annotated[EmergencyLock, provided(EmergencyLock)]
TheTools = Annotated[Toolbox, provided(Toolbox)]
TheFeatures = Annotated[Features, provided(Features)]
