"""The audit's page in a real browser."""

import planted
from playwright.sync_api import expect

from treewright.evaluation import Audit, audit_page, audit_treebank

MARKUP = "<img/src=x/onerror=alert(1)>"


def test_a_finding_opens_onto_its_sentence_and_text_stays_text(page, file):
    sentences = planted.with_error(57, 7, deprel="obl", form=MARKUP)
    sentences[3].words[2].lemma = "</template><script>alert(2)</script>"
    findings = audit_treebank(sentences, 10)
    next(finding for finding in findings if finding.kind == "arc").rules = [MARKUP]
    page.goto(file("audit.html", audit_page(Audit(findings, sentences))).as_uri())
    page.click("[data-filter=lemma]")
    expect(page.locator("details:visible")).to_have_count(1)
    page.click("summary:visible")
    expect(page.locator("details:visible .differs .tag")).to_have_text([sentences[3].words[2].lemma, "see"])
    page.click("#rules button")
    page.click("summary:visible")
    expect(page.locator("mark:visible")).to_have_text(MARKUP)
    expect(page.locator("details:visible .arc.differs")).to_have_text(["obl", "nmod"])
