# Masked syllables for a sentence with a proper noun; morphemes, with nothing masked, for any other.
extends: korean
features: [syllables, morphemes]
ensemble: yes
