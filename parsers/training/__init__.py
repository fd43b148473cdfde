"""Training one model."""

from ...treebanks.support.extras import require

require("torch", "parsers")
