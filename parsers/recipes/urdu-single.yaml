# The same paper's single-task parsers: one for each structure, sharing nothing.
extends: urdu-multitask
sharing: none
