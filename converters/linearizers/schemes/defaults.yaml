# The categories that drop their depth in the `cle` scheme, by the neighbour that gives it back.
from-next: [PP, DMP]
from-previous: [VC]
# Functions that count as part of the category, and so stay when function tags are cut.
kept-functions: [G]
