// The audit's page: showing the findings of one kind or rule, and a finding's sentence when it is opened.

const findings = document.querySelectorAll('details');
const filters = document.querySelectorAll('button');

/** @param {HTMLButtonElement} chosen */
function showOnly(chosen) {
  const group = chosen.dataset.filter;
  for (const filter of filters) {
    filter.setAttribute('aria-pressed', String(filter === chosen));
  }
  for (const finding of findings) {
    finding.hidden = !!group && !finding.dataset.groups?.split(' ').includes(group);
  }
  if (chosen.closest('#rules')) {
    document.getElementById('findings')?.scrollIntoView();
  }
}

/**
 * Drawings wait in a template, so that a page of thousands opens at once.
 * @param {HTMLDetailsElement} finding
 */
function showSentence(finding) {
  const waiting = finding.querySelector('template');
  waiting?.replaceWith(waiting.content);
  const trees = finding.querySelector('.trees');
  const doubted = finding.querySelector('.differs text');
  if (waiting && trees && doubted) {
    const offset = doubted.getBoundingClientRect().left - trees.getBoundingClientRect().left;
    trees.scrollLeft += offset - trees.clientWidth / 2;
  }
}

for (const filter of filters) {
  filter.addEventListener('click', () => showOnly(filter));
}
for (const finding of findings) {
  finding.addEventListener('toggle', () => showSentence(finding));
}
