"""Print the OpenAPI document, from which the web app's types are made."""

import json

from kith.app.features import FEATURES
from kith.server.api import Api

if __name__ == "__main__":
    print(json.dumps(Api(FEATURES).openapi(), indent=2))
