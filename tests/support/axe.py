"""axe-core's findings on a page."""

from woundcard.site.registries import node_modules

_RUN = """async (coloursOnly) => {
    const options = coloursOnly
        ? { runOnly: ["color-contrast", "link-in-text-block"] }
        : { rules: { "target-size": { enabled: true } } };
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


def violations(page, *, colours_only=False):
    if not page.evaluate("'axe' in window"):
        page.evaluate((node_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(_RUN, colours_only)
