"""The workbench over HTTP, for this machine's browser alone."""

import secrets
import socket
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

import msgspec
import uvicorn
from fastapi import Body, FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from ...treebanks import DataError, UsageError
from .bench import Bench
from .disk import ConflictError
from .editing import Edit
from .packs import OpenPack

_TEMPLATES = Path(__file__).with_name("templates")
_POLICY = "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
_SCRIPTS = ("page", "correct", "rules")
_TOKEN_BYTES = 24
Text = Annotated[str, Body()]


def application(bench: Bench, port: int, token: str) -> FastAPI:
    """The handlers are coroutines, so that they take turns and need no lock."""
    app = FastAPI(openapi_url=None)
    _add_guard(app, bench, port, token)
    app.get("/")(_page)
    _add_sentence_routes(app, bench)
    _add_pack_routes(app, bench)
    return app


def _add_guard(app: FastAPI, bench: Bench, port: int, token: str) -> None:
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    @app.middleware("http")
    async def guard(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
        host = request.headers.get("host")
        given = request.query_params.get("token", "")
        if host not in hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return Response("This request comes from another site.", HTTPStatus.FORBIDDEN)
        if not secrets.compare_digest(given.encode(), token.encode()):
            return Response("Open the whole address that `treewright serve` printed.", HTTPStatus.FORBIDDEN)
        try:
            if request.url.path != "/":
                bench.refresh()
            response = await handle(request)
        except (ConflictError, DataError, UsageError, msgspec.DecodeError, OSError) as error:
            status = HTTPStatus.CONFLICT if isinstance(error, ConflictError) else HTTPStatus.BAD_REQUEST
            response = JSONResponse({"problem": str(error)}, status)
        response.headers.update({"Cache-Control": "no-store", "Referrer-Policy": "same-origin"})
        return response


async def _page() -> Response:
    html = (_TEMPLATES / "page.html").read_text(encoding="utf-8")
    style = (_TEMPLATES / "page.css").read_text(encoding="utf-8")
    script = "".join((_TEMPLATES / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    nonce = secrets.token_hex()
    html += f'<style>{style}</style><script type="module" nonce="{nonce}">{script}\nstart();</script>'
    return HTMLResponse(html, headers={"Content-Security-Policy": f"{_POLICY}; script-src 'nonce-{nonce}'"})


def _add_sentence_routes(app: FastAPI, bench: Bench) -> None:
    @app.get("/state")
    async def state() -> Any:
        return bench.state()

    @app.get("/sentences")
    async def sentences(start: int = 0, pattern: str = "", show: str = "") -> Any:
        return bench.page(start, pattern, show)

    @app.get("/find")
    async def find(id: str) -> Any:
        return bench.number_of(id)

    @app.get("/sentence")
    async def sentence(number: int) -> Any:
        return bench.view(number)

    @app.post("/sentence")
    async def edit(number: int, request: Request) -> Any:
        edit = msgspec.json.decode(await request.body(), type=Edit)
        bench.refresh()  # other requests had their turn while the body came
        return bench.edit(number, edit)

    @app.get("/sample")
    async def sample(size: int, seed: int) -> Any:
        return bench.sample(size, seed)

    @app.post("/output")
    async def output(replace: bool = False) -> Any:
        return bench.write(replace)


def _add_pack_routes(app: FastAPI, bench: Bench) -> None:
    def pack() -> OpenPack:
        if not bench.pack:
            raise UsageError("the workbench was started without --rules")
        return bench.pack

    @app.get("/file")
    async def file(name: str) -> Any:
        return pack().read(name)

    @app.post("/file")
    async def save_file(name: str, text: Text, seen: Text) -> Any:
        return pack().write(name, text, seen)

    @app.post("/extend")
    async def extend() -> None:
        pack().extend()

    @app.post("/baseline")
    async def baseline() -> None:
        if bench.difference:
            bench.difference.restart(pack().converter.pack)


def serve(bench: Bench, port: int, announce: Callable[[str], None]) -> None:
    """Run until interrupted. Port 0 is any free one. `announce` gets the address."""
    token = secrets.token_urlsafe(_TOKEN_BYTES)
    try:
        with socket.create_server(("127.0.0.1", port)) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = listener.getsockname()[1]
            config = uvicorn.Config(application(bench, port, token), log_level="warning", lifespan="off")
            announce(f"http://127.0.0.1:{port}/?token={token}")
            uvicorn.Server(config).run([listener])
    finally:
        if bench.difference:
            bench.difference.close()
