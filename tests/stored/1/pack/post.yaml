- name: conjunction-on-next-conjunct
  match:
    link: {relation: cc}
    next: {relation: conj, sister: link, after: link}
  do:
    - attach: {link: next}
