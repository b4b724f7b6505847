"""However a conversation is branched and switched, it shows one true line of its tree."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st

from kith.core.audience import OWNER
from kith.core.entries import Message, Reply
from kith.store.conversations import Thread
from kith.store.database import Database
from kith.store.record import Record

moves = st.tuples(st.sampled_from(["say", "say", "branch", "show"]), st.integers(0, 50))


@settings(max_examples=40)
@given(st.lists(moves, max_size=30))
def test_the_line_shown_is_the_one_that_a_tree_would_give(tmp_path_factory, made):
    asyncio.run(play(Database(tmp_path_factory.mktemp("record") / "db"), made))


async def play(db, made):
    record, thread = await Record.open(db, lambda *_: None), Thread(OWNER)
    parent, chosen, line = {}, {}, []

    for move, number in [("say", 0), *made]:
        if move == "show":
            turn = sorted(parent)[number % len(parent)]
            await record.show(thread.id, turn + 1)
        else:
            old = line[number % len(line)] if move == "branch" else 0
            turn, above = record.new_id(), parent[old] if old else line[-1] if line else 0
            parent[turn] = above
            place = {"conversation": thread.id, "turn": turn}
            versions = [each for each in parent if parent[each] == above] if old else ()
            message = Message(id=turn, text="", versions=versions, **place)
            reply = Reply(id=record.new_id(), state="done", **place)
            await record.save(thread, message, reply, synced=False, instead_of=old)

        while turn:
            chosen[parent[turn]], turn = turn, parent[turn]
        line = [chosen[0]]
        while line[-1] in chosen:
            line.append(chosen[line[-1]])
        shown = [entry.id for entry in await record.in_reach(thread.id)]
        assert shown == [entry for turn in line for entry in (turn, turn + 1)]

    for turn in parent:
        assert [entry.id for entry in await record.turn(turn)] == [turn, turn + 1]
    await db.close()
