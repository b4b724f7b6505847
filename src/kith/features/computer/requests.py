"""The ways of asking how the computer is doing that need no model."""

from kith.agent.direct import OPENING, WHAT_IS, Direct

_COMPUTER = "(computer|pc|laptop|mac|machine|system)"
_MINE = f"(my|this|the) {_COMPUTER}"
_STORE = "((disk|disc|drive|free) space|storage [space]|memory|ram|battery)"
_USAGE = "(cpu|processor|memory|ram|disk) (usage|use|load)"
_CLOSING = f"[on {_MINE}] [[right] now|today] [please] [kith]"

REQUESTS = [
    Direct(
        "get_computer_stats",
        [
            f"{OPENING} {say} {_CLOSING}"
            for say in (
                f"(how is|how's|hows) {_MINE} [doing|running]",
                f"[show [me]|check] [my|the] {_COMPUTER} (stats|status)",
                f"[show [me]|check] [my|the] ({_USAGE}|[free] disk space)",
                f"{WHAT_IS} (my|the) [current] ({_USAGE}|[free] disk space|battery level|uptime)",
                f"how much [free] {_STORE} (do i have|have i got|is [there]) [left|free|available]",
                f"how much {_STORE} am i using",
                "how full is (my|the) [hard] (disk|drive)",
            )
        ],
    )
]
