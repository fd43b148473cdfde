from .batch import convert_files as convert_files
from .engine import Converter as Converter
from .examples import run_examples as run_examples
from .packs.loading import Pack as Pack
from .packs.loading import built_in_packs as built_in_packs
from .packs.loading import load_pack as load_pack
from .provenance import Origin as Origin
from .provenance import Summary as Summary
