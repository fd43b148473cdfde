import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND, SAMPLE, TURKISH
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the models here are tiny, and more threads only slow them
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real treebanks."""
    folder = os.environ.get("TREEWRIGHT_DATA")
    if not folder:
        pytest.skip("TREEWRIGHT_DATA is not set; it names the folder of real treebanks (see docs/development.md)")
    return Path(folder).resolve()


@pytest.fixture
def cli(tmp_path):
    """Run the installed command in a scratch folder. It must end with `status`, and never with a traceback."""

    def run(*arguments, status=0, stdin="", **options):
        command = [COMMAND, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def file(tmp_path):
    """Write a file in the scratch folder."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture(scope="module")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(driver, request):
    """Chromium, unless a test asks for firefox. Both are the system's own."""
    name = getattr(request, "param", "chromium")
    program = shutil.which(name) or shutil.which(f"{name}-browser") or shutil.which(f"{name}-esr")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {name} on the PATH")
    if name == "firefox":
        launched = driver.firefox.launch(channel="moz-firefox", executable_path=program)
    else:
        launched = driver.chromium.launch(executable_path=program, args=["--disable-background-networking"])
    yield launched
    launched.close()


@pytest.fixture
def page(browser):
    """A page that must log no error and ask for nothing but its own file."""
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda problem: problems.append(problem))
    page.on("dialog", lambda problem: problems.append(problem))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))
    yield page
    page.close()
    assert problems == []


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A tiny untrained Hugging Face encoder, with room for 14 pieces."""
    import torch
    import transformers

    text = "".join(path.read_text(encoding="utf-8") for path in (SAMPLE, TURKISH))
    folder, letters = tmp_path_factory.mktemp("encoder"), sorted(set(text) - set(" \t\n"))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    transformers.BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(
        folder
    )
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 32,
        "max_position_embeddings": 18,
    }
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return [f"transformer={folder}", "transformer-layers=1,2"]
