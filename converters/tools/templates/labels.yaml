# The relation of each child that is not the head. The first rule that fits wins. For example:
#   - {child: -SUBJECT, label: nsubj}                 # any phrase with this function
#   - {child: CLAUSE, parent: NOUNP, label: acl}
