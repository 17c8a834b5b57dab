"""What a person can see of a page without scrolling."""

_SIDEWAYS = """() => {
  const { clientWidth: width, scrollWidth } = document.documentElement;
  const faults = scrollWidth > width ? ["the page scrolls"] : [];
  const front = document.querySelector("dialog[open]") ?? document.getElementById("app");
  for (const each of [front, ...front.querySelectorAll("*")]) {
    if (each.closest(".visually-hidden, .step, svg, select") || !each.checkVisibility()) continue;
    const name = `${each.localName}.${each.className} “${each.textContent.trim().slice(0, 30)}”`;
    const { left, right } = each.getBoundingClientRect();
    const shortened = (element) => getComputedStyle(element).textOverflow === "ellipsis";
    if ((left < -1 || right > width + 1) && !shortened(each.parentElement)) {
      faults.push(`${name} is off the screen`);
    }
    const bounded = getComputedStyle(each).overflowX !== "visible" || each.matches("button");
    const mayClip = shortened(each) || each.matches("input, .bar");
    if (bounded && !mayClip && each.scrollWidth > each.clientWidth + 1) {
      faults.push(`${name} overflows`);
    }
  }
  return faults;
}"""

_OUT_OF_SIGHT = """(elements) => elements.filter((each) => {
  const scroller = each.closest(".scroller");
  const { top, bottom, height } = each.getBoundingClientRect();
  const edge = Math.min(innerHeight, scroller?.getBoundingClientRect().bottom ?? Infinity);
  return scrollY || scroller?.scrollTop || !height || top < 0 || bottom > edge + 1;
}).map((each) => each.textContent.trim())"""


def sideways_faults(page):
    """Whatever scrolls, spills or is cut off sideways, in the dialog if one is open."""
    return page.evaluate(_SIDEWAYS)


def out_of_sight(page, *selectors):
    """Each selector that matches nothing, and each match that needs scrolling to be seen whole."""
    missing = [selector for selector in selectors if not page.locator(selector).count()]
    return missing + page.locator(", ".join(selectors)).evaluate_all(_OUT_OF_SIGHT)
