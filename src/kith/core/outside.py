"""How outside text is shown to a model. This helps an honest model; the gate does the guarding."""

import re
from html import escape

_CONTROL_TOKEN = re.compile(
    r"""
    < (?= [|｜] [^\s<>]{1,60} >                    # <|im_start|>, <｜User｜>, <|turn>
        | [a-z_]{1,30} \| >                        # <turn|>
        | /? (?: think | tool_call | tool_response | (?:start|end)_of_turn | bos | eos | s ) >
        | </?SYS>>
        | /? outside \b )
    | \[ (?= /? (?: INST | SYSTEM_PROMPT | TOOL_CALLS | TOOL_RESULTS | AVAILABLE_TOOLS ) \] )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def defused(text: str) -> str:
    """Break chat-template tokens with a space. Deleting one could join its neighbours into one."""
    return _CONTROL_TOKEN.sub(r"\g<0> ", text)


def fenced(text: str, source: str) -> str:
    return f'<outside from="{escape(defused(source))}">\n{defused(text)}\n</outside>'
