"""The workbench in the browser. This needs the `workbench` extra."""

from ...treebanks.support.extras import require

for _module in ("fastapi", "uvicorn"):
    require(_module, "workbench")

from .bench import Bench  # noqa: E402
from .server import serve  # noqa: E402

__all__ = ["Bench", "serve"]
