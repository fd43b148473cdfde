"""Training a grid of models, and comparing them."""

from ...treebanks.support.extras import require

require("torch", "parsers")
