// Looks for clipped and overlapping text. It shows each page in a frame of each size, without
// its scripts, and so needs nothing from the browser's driver but to be run.
async function layoutFaults(links, sizes) {
  const SLACK = 1;
  const SMALLEST_PX = 7.5;

  // A font's box has room above and below its letters, which neighbouring lines may share.
  function inkOf(text) {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const size = text.getAttribute("font-size") * text.getScreenCTM().a;
    return { left, right, top: (top + bottom) / 2 - size * 0.42, bottom: (top + bottom) / 2 + size * 0.5, size };
  }
  const meet = (a, b) => a.left + SLACK < b.right && b.left + SLACK < a.right && a.top + SLACK < b.bottom && b.top + SLACK < a.bottom;
  const within = (a, b) => a.left + SLACK >= b.left && a.right - SLACK <= b.right && a.top + SLACK >= b.top && a.bottom - SLACK <= b.bottom;

  function* sceneFaults(svg) {
    const texts = [...svg.querySelectorAll("text")].map((text) => ({ text, ink: inkOf(text), name: `"${text.textContent}"` }));
    for (const [i, { text, ink, name }] of texts.entries()) {
      const card = text.closest("[data-pick]")?.firstElementChild ?? svg;
      if (!within(ink, card.getBoundingClientRect())) yield `${name} sticks out`;
      if (/\S…$/.test(text.textContent)) yield `${name} is cut short`;
      if (ink.size < SMALLEST_PX) yield `${name} is ${ink.size.toFixed(1)} px high`;
      for (const other of texts.slice(0, i)) if (meet(ink, other.ink)) yield `${name} is over ${other.name}`;
    }
  }

  function* pageFaults(page) {
    const shown = (selector) => [...page.querySelectorAll(selector)].filter((element) => element.getBoundingClientRect().width > 0);
    const root = page.documentElement;
    if (root.scrollWidth > root.clientWidth) yield `the page is ${root.scrollWidth} px wide`;
    if (shown(".drawing > svg").length === 0) yield "there is no scene";
    for (const svg of shown(".drawing > svg")) yield* sceneFaults(svg);
    const parts = shown(".bar > *, #controls > *, #scene, .scene-foot > *, .column > .card:not(.scene-card)").filter((part) => !part.closest("dialog"));
    for (const [i, part] of parts.entries()) {
      const name = part.id || part.className || part.tagName;
      if (part.scrollWidth > part.clientWidth + SLACK) yield `${name} is clipped`;
      const inSameBar = (other) => !other.closest("#controls") === !part.closest("#controls");
      for (const other of parts.slice(0, i).filter(inSameBar)) {
        if (meet(part.getBoundingClientRect(), other.getBoundingClientRect())) yield `${name} is over ${other.id || other.className}`;
      }
    }
  }

  const pages = [];
  for (const link of links) {
    const page = new DOMParser().parseFromString(await (await fetch(link)).text(), "text/html");
    for (const script of page.querySelectorAll("script")) script.remove();
    pages.push(page);
  }
  const faults = [];
  const frame = document.body.appendChild(document.createElement("iframe"));
  const inner = frame.contentDocument;
  const sheet = Object.assign(inner.createElement("link"), { rel: "stylesheet", href: document.querySelector("link[rel=stylesheet]").href });
  await new Promise((loaded) => Object.assign(inner.head.appendChild(sheet), { onload: loaded }));
  for (const [i, page] of pages.entries()) {
    inner.documentElement.lang = page.documentElement.lang;
    inner.body.replaceWith(inner.importNode(page.body, true));
    for (const [width, height, switches] of sizes) {
      Object.assign(frame, { width, height });
      inner.documentElement.className = switches;
      frame.getBoundingClientRect(); // lays the frame out at its new size
      for (const fault of pageFaults(inner)) faults.push(`${links[i]} at ${width} ${switches}: ${fault}`);
    }
  }
  frame.remove();
  return faults;
}
