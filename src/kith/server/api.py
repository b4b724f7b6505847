"""Putting the routes together. Each group is imported when its first request arrives."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kith import __version__
from kith.agent.feature import Feature, Features
from kith.core.errors import KithError
from kith.server.errors import LARGEST_BODY, Failure, on_error
from kith.server.web import serve_web

_OWN_ROUTES = {"/v1": "openai_api", "/api/sign-in": "sign_in", "/api/events": "events"}


class Api(FastAPI):
    def __init__(self, features: Features) -> None:
        super().__init__(
            title="Kith",
            version=__version__,
            openapi_url="/api/openapi.json",
            docs_url=None,
            redoc_url=None,
            redirect_slashes=False,
            max_body_size=LARGEST_BODY,
            generate_unique_id_function=lambda route: route.name,
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
            exception_handlers=dict.fromkeys(
                (KithError, RequestValidationError, HTTPException), on_error
            ),
        )
        self.router.default = serve_web
        self.add_api_route("/healthz", healthz, tags=["health"])

        self._unmounted: dict[str, Callable[[], None]] = {
            prefix: partial(self._mount_own, module) for prefix, module in _OWN_ROUTES.items()
        }
        for feature in features.all:
            if "routes" in feature.parts:
                self._unmounted[f"/api/{feature.name}"] = partial(self._mount_feature, feature)

    def mount_for(self, path: str) -> None:
        prefix = "/v1" if path.startswith("/v1/") else "/".join(path.split("/", 3)[:3])
        if mount := self._unmounted.get(prefix):
            mount()
            del self._unmounted[prefix]

    def openapi(self) -> dict[str, Any]:
        for prefix in list(self._unmounted):
            self.mount_for(f"{prefix}/")
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}]
        return document

    def _mount_own(self, module: str) -> None:
        self._include(import_module(f"kith.server.{module}").ROUTES)

    def _mount_feature(self, feature: Feature) -> None:
        self._include(feature.load("routes"), prefix=f"/api/{feature.name}", tags=[feature.name])

    def _include(self, routes: APIRouter, **where: Any) -> None:
        failed = {"model": Failure, "description": "What went wrong, and the fix"}
        self.include_router(routes, responses={"default": failed}, **where)


async def healthz() -> dict[str, bool]:
    return {"ok": True}
