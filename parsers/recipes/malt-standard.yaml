extends: malt-eager
system: arc-standard
