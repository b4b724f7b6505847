"""The base of every value that is stored as JSON or crosses the API."""

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    model_config = ConfigDict(
        defer_build=True,  # a validator is built on first use, which keeps start-up short
        json_schema_serialization_defaults_required=True,
    )
