"""Whether every value in config.toml is one that Kith can use."""

from kith.agent.parts import Checkup


async def settings(checkup: Checkup) -> str:
    if unknown := checkup.config.check(checkup.features.settings()):
        return f"These keys are unknown and ignored: {', '.join(unknown)}"
    return "Every value is valid."


CHECKS = [settings]
