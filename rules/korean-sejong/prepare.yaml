- name: whole-words
  why: >-
    A word is what the ; line has between spaces. The tree may give its quotes, its brackets and the particle after them
    leaves of their own. The word has the category of its last leaf that is none of those.
  join-next: {misc: SpaceAfter=No}
  with: +
  word: {not: {tag: loose}}
