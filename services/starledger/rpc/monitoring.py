"""What an operator's tools ask of a server: its health, and its metrics."""

from prometheus_client.exposition import choose_encoder
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route as Path

from starledger.app import metrics
from starledger.app.service import Service
from starledger.rpc.gate import OPERATOR_KEY, Gate


class Monitoring:
    def __init__(self, service: Service, gate: Gate, *, public_metrics: bool) -> None:
        self._service, self._gate, self._public_metrics = service, gate, public_metrics
        self.is_stopping = False
        self.paths = [Path("/healthz", self._health), Path("/metrics", self._metrics)]

    @property
    def is_serving(self) -> bool:
        return self._service.follower.store_is_up and not self.is_stopping

    async def _health(self, request: Request) -> Response:
        trouble = "stopping" if self.is_stopping else "store-unavailable"
        status, code = ("serving", 200) if self.is_serving else (trouble, 503)
        return JSONResponse({"status": status}, code, {"cache-control": "no-store"})

    async def _metrics(self, request: Request) -> Response:
        if not (self._public_metrics or self._is_operator(request)):
            message = "The metrics need the operator's key, as a bearer token."
            return JSONResponse({"code": "permission_denied", "message": message}, 403)
        metrics.STORE_UP.set(self._service.follower.store_is_up)
        encode, kind = choose_encoder(request.headers.get("accept", ""))
        return Response(encode(metrics.REGISTRY), 200, {"content-type": kind})

    def _is_operator(self, request: Request) -> bool:
        """A bearer token is what every scraper can send."""
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        key = request.headers.get(OPERATOR_KEY, bearer)
        address = request.client.host if request.client else ""
        return self._gate.is_operator(address, request.headers, key)
