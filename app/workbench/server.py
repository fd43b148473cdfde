"""The workbench over HTTP, for this machine's browser alone."""

import secrets
import socket
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from ...treebanks import DataError, UsageError
from .background.calls import Background
from .bench import Bench
from .messages import Refusal, RefusedError
from .rule_files.packs import OpenPack

# Each takes one message and gives one.
_METHODS: list[Callable[..., Any]] = [
    Bench.state, Bench.rows, Bench.open, Bench.operate, Bench.remove_orphan, Bench.sample, Bench.write,
    Bench.compare_from_here, Bench.choices, Bench.export, Bench.edit_all, Bench.restore, Bench.accept_rule,
    Background.verdict, Background.completion, Background.findings, Background.groups, Background.preview,
    Background.suggestions,
    OpenPack.read, OpenPack.save, OpenPack.versions, OpenPack.version, OpenPack.compare, OpenPack.complete,
    OpenPack.extend, OpenPack.copy_rule,
]  # fmt: skip
CALLS = {method.__name__: method for method in _METHODS}
_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
}
_TOKEN_BYTES = 24


def signature_of(call: str) -> tuple[Any, Any]:
    """The type of its message, and that of its answer."""
    request, answer = get_type_hints(CALLS[call]).values()
    return request, answer


def answer(bench: Bench, call: str, body: bytes) -> tuple[HTTPStatus, Any]:
    try:
        request = msgspec.json.decode(body, type=signature_of(call)[0])
        bench.refresh()
        receivers = {Bench: bench, Background: bench.background, OpenPack: bench.pack}
        receiver = next(own for kind, own in receivers.items() if CALLS[call] is getattr(kind, call, None))
        if not receiver:
            raise UsageError("the workbench was started without --rules")
        return HTTPStatus.OK, CALLS[call](receiver, request)
    except RefusedError as error:
        return HTTPStatus.CONFLICT, error.refusal
    except (DataError, UsageError, msgspec.DecodeError, OSError) as error:
        return HTTPStatus.BAD_REQUEST, Refusal(str(error))


class _Site:
    """The handlers are coroutines, so that they take turns and need no lock."""

    def __init__(self, bench: Bench, port: int) -> None:
        self._bench = bench
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self.token = secrets.token_urlsafe(_TOKEN_BYTES)
        # Other users can read the arguments that a browser is started with, so those hold a code that works only once.
        self.launch_code = secrets.token_urlsafe(_TOKEN_BYTES)
        self._files = {file.name: file for file in _STATIC.iterdir() if file.suffix in _MEDIA_TYPES}

    def application(self) -> Starlette:
        paths = ["/static/{token}/{file}", "/{call:path}"]
        return Starlette(routes=[Route(path, self._handle, methods=["GET", "POST"]) for path in paths])

    async def _handle(self, request: Request) -> Response:
        response = await self._guarded(request)
        response.headers.update(_HEADERS)
        return response

    def _is_from_here(self, headers: Headers) -> bool:
        host = headers.get("host")
        return host in self._hosts and headers.get("origin", f"http://{host}") == f"http://{host}"

    async def _guarded(self, request: Request) -> Response:
        if not self._is_from_here(request.headers):
            return Response("This request comes from another site.", HTTPStatus.FORBIDDEN)
        if _is_same(request.query_params.get("launch", ""), self.launch_code):
            self.launch_code = secrets.token_urlsafe(_TOKEN_BYTES)
            return RedirectResponse(f"/?token={self.token}")
        # A module's imports keep its folder but not its query, so static files have the token in their path.
        if not _is_same(request.path_params.get("token") or request.query_params.get("token", ""), self.token):
            return Response("Open the whole address that `treewright serve` printed.", HTTPStatus.FORBIDDEN)
        call = request.path_params.get("call")
        if call in CALLS and request.method == "POST":
            status, message = answer(self._bench, call, await request.body())
            return Response(msgspec.json.encode(message, enc_hook=str), status, media_type="application/json")
        file = self._files.get("index.html" if call == "" else request.path_params.get("file", ""))
        if not file:
            return Response("There is no such page.", HTTPStatus.NOT_FOUND)
        text = file.read_text(encoding="utf-8").replace("{static}", f"/static/{self.token}")
        return Response(text, media_type=_MEDIA_TYPES[file.suffix])


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def serve(bench: Bench, port: int, announce: Callable[[str, str], None]) -> None:
    """Run until interrupted. Port 0 is any free one. `announce` gets the address, and one that works only once."""
    try:
        with socket.create_server(("127.0.0.1", port)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = listener.getsockname()[1]
            site = _Site(bench, port)
            config = uvicorn.Config(site.application(), log_level="warning", lifespan="off")
            announce(
                f"http://127.0.0.1:{port}/?token={site.token}", f"http://127.0.0.1:{port}/?launch={site.launch_code}"
            )
            uvicorn.Server(config).run([listener])
    finally:
        bench.close()
