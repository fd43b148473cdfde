# Optional changes to the phrase tree before heads are found. For example:
#   - {drop: META}
#   - {rename: CLAUSE, to: SENT}
#   - {split-lemma: "-"}
