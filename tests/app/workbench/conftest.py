import pytest
from driving import ENGLISH, MINE, Local, Server
from playwright.sync_api import expect

expect.set_options(timeout=20_000)


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*arguments, **options):
        servers.append(Server(arguments, tmp_path, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.process.terminate()
        server.process.wait()


@pytest.fixture
def local(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    clients = []

    def start(*files, **options):
        clients.append(Local(*files, **options))
        return clients[-1]

    yield start
    for client in clients:
        client.bench.close()


@pytest.fixture
def mine(file):
    """Two English trees, and a pack that extends english-ud. Gives its labels."""
    file("trees.ptb", ENGLISH)
    file("mine/pack.yaml", MINE)
    return file("mine/labels.yaml", "")


@pytest.fixture
def visit(browser, serve):
    """Opens a tab that must have no script error, and ask no other host."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(20_000)
    problems = []

    def open_tab(server, tab=None):
        page = context.new_page()
        page.on("pageerror", lambda problem: problems.append(problem))
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "beforeunload" else problems.append(dialog))
        page.on("request", lambda request: f"127.0.0.1:{server.port}/" in request.url or problems.append(request.url))
        page.goto(server.address)
        expect(page.locator(".drawing:visible .word").first).to_be_visible()
        if tab:
            page.click(f"#tab-{tab}")
            expect(page.locator(f"#{tab} .word").first).to_be_visible()
        return page

    yield open_tab
    context.close()
    assert problems == []
