"""Running commands and code: in a sandbox, on the computer itself, or through sudo."""

from kith.agent.feature import Feature

FEATURE = Feature(
    package=__name__,
    about="Commands and code",
    parts=["settings", "routes", "tools", "checks"],
    core_tools=["run_command"],
    cues="python javascript node script calculate compute sudo admin administrator job background",
)
