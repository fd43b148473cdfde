"""Which sentences and words of two files are the same, and what found no partner.

`in_step` is for files with the same sentences in the same order, `by_words` for files in any order, where ids tell
equal sentences apart, and `by_characters` for files that cut one text into different sentences and words.
"""
