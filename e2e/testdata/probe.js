// The tests' eyes and hands inside the page. It runs before the page's own scripts.
(() => {
  const PATIENCE_MS = 45000;

  // The server sends one message when a socket opens, and one for each request.
  // The load page is sent more than it asks for.
  let unanswered = 0;
  let wake = () => {};
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      unanswered = 1;
    }
    send(message) {
      unanswered++;
      super.send(message);
    }
  };

  // Unpacking a message ends in json(). The page's own handler comes next, and may send again.
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    const update = await json.call(this);
    scheduler.postTask(() => {
      unanswered--;
      wake();
    });
    return update;
  };

  async function until(met, complaint) {
    for (const deadline = Date.now() + PATIENCE_MS; !met(); ) {
      if (Date.now() > deadline) throw new Error(`${complaint()} at ${location.href}`);
      await new Promise((resume) => {
        wake = resume;
        setTimeout(resume, 20);
      });
    }
  }

  const state = () => document.querySelector("#state").dataset;
  // An SVG group has no box of its own, and Chromium calls it visible even in a drawing that is not.
  const visible = (element) => (element.ownerSVGElement ?? element).checkVisibility();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(visible);
  const drawnText = (group) => [...group.querySelectorAll("text")].map((line) => line.textContent).join(" ");
  const text = (selector) => shown(selector).map((element) => (element.innerText ?? drawnText(element)).replace(/\s+/g, " ")).join("\n");
  const settled = () => until(() => unanswered <= 0 && !document.documentElement.hasAttribute("aria-busy"), () => "the server has not answered");
  const want = (read, wanted) => until(() => read() === wanted, () => `${read} is "${read()}", want "${wanted}"`);
  const wantPart = (read, part) => until(() => read().includes(part), () => `${read} is "${read()}", with no "${part}"`);

  /** Returns the buttons that a reader would press, in turn, to bring a hidden element into view. */
  function openers(selector) {
    const element = document.querySelector(selector);
    if (!element || shown(selector).length > 0) return [];
    const hides = (id) => document.getElementById(id)?.contains(element);
    const button = [...document.querySelectorAll("[aria-controls]:not([aria-pressed=true])")].find((b) => b.getAttribute("aria-controls").split(" ").some(hides));
    const opener = button && `[aria-controls="${button.getAttribute("aria-controls")}"]`;
    return opener ? [...openers(opener), opener] : [];
  }

  /** Returns a point at which the mouse would hit the element. */
  async function aim(selector) {
    let point;
    const reachable = () => {
      const [element] = shown(selector);
      return ["nearest", "center"].some((block) => {
        element?.scrollIntoView({ block });
        const box = element?.getClientRects()[0];
        point = box && [box.left + box.width / 2, box.top + box.height / 2];
        return point && element.contains(document.elementFromPoint(...point));
      });
    };
    await until(reachable, () => `${selector} is missing or covered`);
    return point;
  }

  function choose(selector, value) {
    const [field] = shown(selector);
    field.value = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  async function advance(button) {
    const before = state().step;
    button.click();
    await settled();
    if (state().step === before) throw new Error(`the run does not go on from ${location.href}`);
  }

  async function nextUntil(selector) {
    while (shown(selector).length === 0) await advance(shown("#next")[0]);
  }

  const onPhone = () => innerWidth < 600;

  function scrollFaults() {
    const page = document.documentElement;
    const faults = [];
    if (page.scrollWidth > page.clientWidth) faults.push(`${page.scrollWidth} px wide`);
    if (!onPhone() && document.body.matches(".lesson") && page.scrollHeight > page.clientHeight) faults.push(`${page.scrollHeight} px high`);
    return faults;
  }

  /** Returns what a phone must show at once and does not. */
  function viewFaults() {
    const floor = shown("#controls")[0].getBoundingClientRect().top;
    const needed = ["#scene", ".narration", "#next"];
    return needed.flatMap((selector) => {
      const box = shown(selector)[0]?.getBoundingClientRect();
      if (!box) return [`no ${selector}`];
      const hidden = Math.max(-box.top, box.bottom - (selector === "#next" ? innerHeight : floor));
      return hidden > 1 ? [`${Math.round(hidden)} px of ${selector} out of view`] : [];
    });
  }

  /** Steps to the end of the run, answering each question, and reports how the page looked. */
  async function walk() {
    const report = { answered: 0, marked: 0, faults: [] };
    for (;;) {
      const { step, side, lesson, end } = state();
      const between = step !== "0" && end === undefined;
      const faults = [...scrollFaults(), ...(onPhone() && between ? viewFaults() : [])];
      report.faults.push(...faults.map((fault) => `${lesson} ${side} step ${step}: ${fault}`));
      report.marked += shown(".feedback [data-choice]").length;
      if (end !== undefined) return report;
      const choices = shown(".question [data-choice]");
      report.answered += Math.min(choices.length, 1);
      await advance(choices[Number(step) % choices.length] ?? shown("#next")[0]);
    }
  }

  window.probe = { state, shown, text, settled, want, wantPart, openers, aim, choose, nextUntil, scrollFaults, walk };
})();
