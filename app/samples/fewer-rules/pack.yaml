# urdu-cle without four of its rules. The demo's report shows what they do.
name: fewer-rules
extends: urdu-cle
off: [recipient-with-ko, place-noun-as-postposition, coordinated-clause, coordinated-word]
