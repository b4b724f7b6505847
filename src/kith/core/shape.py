"""The base of every value that is stored as JSON or crosses the API."""

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    model_config = ConfigDict(
        defer_build=True,  # a validator is built on first use, which keeps start-up short
        json_schema_serialization_defaults_required=True,
    )


class Body(Shape):
    """What a client sends. The length limit also makes pydantic reject broken Unicode."""

    model_config = ConfigDict(str_max_length=4_000_000, defer_build=False)
