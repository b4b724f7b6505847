"""What a screen shows of a step: before it runs, on the approval, and afterwards."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from kith.core.shape import Shape


class Diff(Shape):
    kind: Literal["diff"] = "diff"
    path: str
    new_file: bool
    lines: list[str] = Field(description="Unified diff lines. Each starts with @, +, - or a space.")


class FileChange(Shape):
    path: str
    change: Literal["created", "changed", "deleted", "moved"]
    to: str | None = Field(default=None, description="Where it was moved.")


class Changes(Shape):
    kind: Literal["changes"] = "changes"
    files: list[FileChange]
    more: int = Field(default=0, description="How many further files are not listed.")


class Command(Shape):
    """A program. While it runs, /api/commands/<the step's id> has its output so far."""

    kind: Literal["command"] = "command"
    text: str = Field(description="Exactly what runs.")
    language: Literal["shell", "python", "node"] = "shell"
    where: Literal["sandbox", "throwaway", "host", "no_sandbox", "sudo"]
    folder: str | None = None
    why: str = Field(default="", description="The model's own reason, which may be untrue.")
    state: Literal["proposed", "running", "exited", "stopped"] = "proposed"
    background: bool = Field(default=False, description="Its turn went on without waiting.")
    exit_code: int | None = None
    output: str = ""
    note: str = Field(default="", description="Kith's own words, such as which limit ended it.")
    changes: Changes | None = None


class Outgoing(Shape):
    """What would leave this computer."""

    kind: Literal["outgoing"] = "outgoing"
    to: str = Field(description="The host that receives it.")
    text: str = Field(description="The full address, or the words.")


class Source(Shape):
    url: str
    title: str
    snippet: str = ""


class Sources(Shape):
    kind: Literal["sources"] = "sources"
    read: bool = Field(description="Whether these were opened, or only listed by a search.")
    pages: list[Source]


Sky = Literal["clear", "partly_cloudy", "cloudy", "fog", "drizzle", "rain", "snow", "storm"]


class Hour(Shape):
    time: datetime = Field(description="With the place's own offset.")
    temperature: float
    rain_chance: int | None


class Day(Shape):
    date: date
    sky: Sky
    low: float
    high: float
    rain_chance: int | None


class Weather(Shape):
    kind: Literal["weather"] = "weather"
    place: str
    units: Literal["metric", "imperial"] = Field(description="°C and km/h, or °F and mph.")
    sky: Sky
    is_day: bool
    temperature: float
    feels_like: float
    humidity: int
    wind: float
    hours: list[Hour]
    days: list[Day]


class Gauge(Shape):
    name: str
    used: int = Field(description="In bytes, as is `total`.")
    total: int


class Computer(Shape):
    kind: Literal["computer"] = "computer"
    cores: list[float] = Field(description="How busy each is, from 0 to 100.")
    memory: Gauge
    disks: list[Gauge]
    battery: int | None = None
    uptime_seconds: int


class SettingChange(Shape):
    kind: Literal["setting"] = "setting"
    title: str
    description: str
    before: str
    after: str


class Picture(Shape):
    """A picture that was read, for a model that can see."""

    kind: Literal["picture"] = "picture"
    path: str
    width: int
    height: int


Card = Annotated[
    Diff | Changes | Command | Outgoing | Sources | Weather | Computer | SettingChange | Picture,
    Field(discriminator="kind"),
]
