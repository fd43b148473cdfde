"""What the workbench's server refuses."""

import socket
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from driving import RefusalError
from helpers import SAMPLE

from treewright.app.workbench.server import CALLS


def test_only_this_browser_gets_in(serve, tmp_path):
    server = serve()
    assert (tmp_path / "treewright-sample/urdu.ptb").read_bytes() == SAMPLE.read_bytes()
    script = f"/static/{server.token}/main.js"
    for path, body in [("/", None), ("/docs", None), (script, None), *((f"/{call}", b"{}") for call in CALLS)]:
        wrong = path.replace(server.token, "x")
        assert server.request(wrong, body, token="")[0] == server.request(wrong, body, token="é")[0] == 403
        assert server.request(path, body, {"Host": f"example.test:{server.port}"})[0] == 403
        assert server.request(path, body, {"Origin": "http://example.test"})[0] == 403
    assert server.request("/", headers={"Origin": f"http://127.0.0.1:{server.port}"})[0] == 200
    assert server.request(script, token="")[0] == 200
    assert {server.request(path)[0] for path in ("/write", script.replace("main.js", "..%2Fserver.py"))} == {404}
    with socket.create_server(("127.0.0.2", server.port)):  # it would be taken if the server listened everywhere
        pass


def test_the_browser_is_opened_with_an_address_that_works_once(serve, file, tmp_path):
    program = file("browser", f'#!/bin/sh\necho "$1" > {tmp_path}/part && mv {tmp_path}/part {tmp_path}/opened\n')
    program.chmod(0o755)
    server = serve(environment={"BROWSER": str(program)})
    deadline = time.monotonic() + 20
    while not (tmp_path / "opened").exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    address = (tmp_path / "opened").read_text().strip()
    assert server.token not in address
    (code,) = parse_qs(urlsplit(address).query)["launch"]
    assert [server.request("/", token="", launch=code)[0] for _ in range(2)] == [307, 403]


def test_only_the_pack_s_own_files_are_read_and_written(local, mine, file):
    client = local("trees.ptb", rules="mine")
    inherited = client.ask("read", name="english-ud/post.yaml")
    with pytest.raises(RefusalError, match="belongs to another pack"):
        client.ask("save", name=inherited["name"], text="", seen=inherited["seen"])
    file("secret.yaml", "match: {hidden: {}}")
    for name in "secret.yaml", "mine/../secret.yaml":
        for call, more in [("read", {}), ("versions", {}), ("copy_rule", {"line": 1}), ("complete", {"before": ""})]:
            with pytest.raises(RefusalError, match="has no file"):
                client.ask(call, name=name, **more)
    with pytest.raises(RefusalError, match="no such version"):
        client.ask("version", name="mine/labels.yaml", id="../../pack")
    with pytest.raises(RefusalError, match="the pattern itself"):
        client.ask("rows", pattern="secret.yaml")
