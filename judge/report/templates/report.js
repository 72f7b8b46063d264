// Shows what the address names: #r3 is the third run, and #r3c12 its twelfth case.
const PLOT_STEPS = 200; // Of one run's points that fall on the same step, only one is drawn.
const CELLS = ".grid :not(.subtask) > a"; // A subtask's cell only repeats one of these.
const KEYS = { ArrowLeft: "previous", p: "previous", ArrowRight: "next", n: "next" };

const byId = (id) => document.getElementById(id);
const dialog = document.querySelector("dialog");
const parts = [...byId("parts").content.children];
const views = new Map();
let shown; // The address.
let neighbours = {};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function readViews() {
  for (const { cases: names, limits: [timeLimit, memoryLimit], runs } of JSON.parse(byId("views").textContent)) {
    for (const [id, run] of Object.entries(runs)) {
      const cases = run.cases.flatMap((facts, index) => {
        if (!facts) return [];
        const [verdict, seconds, mib, parts = [], again] = facts;
        const summary = `case ${names[index]}: ${seconds.toFixed(2)} s of ${timeLimit} s, ${mib} MiB of ${memoryLimit}`;
        const [address, share, isFailure] = [`#${id}c${index + 1}`, seconds / timeLimit, verdict !== "AC"];
        return { address, name: run.name, runtime: run.runtime, verdict, summary, parts, again, share, isFailure };
      });
      const first = cases.find((each) => each.isFailure);
      const cause = cases.find((each) => each.address === run.cause) ?? first;
      views.set(`#${id}`, { ...run, cases, first, cause, isFailure: run.verdict !== "AC" && !first });
      for (const each of cases) views.set(each.address, each);
    }
  }
}

const heading = (view) => [`${view.verdict}: `, element("bdi", {}, view.name), `, ${view.runtime}`];
const tooltip = (view) => `${view.verdict}: ${view.name}, ${view.runtime}\n${view.summary}`;

function drawPoints(track) {
  const end = 100 / parseFloat(track.parentElement.style.getPropertyValue("--limit"));
  const points = new Map();
  for (const view of [...views.get(`#${track.dataset.run}`).cases].sort((a, b) => a.share - b.share)) {
    const place = Math.min(view.share / end, 1);
    points.set(`${view.isFailure} ${Math.round(place * PLOT_STEPS)}`, [view, place]);
  }
  for (const [view, place] of points.values()) {
    const className = view.isFailure ? "failed" : "passed";
    const point = element("a", { href: view.address, title: tooltip(view), className, tabIndex: -1 });
    track.appendChild(point).style.left = `${100 * place}%`;
  }
}

function evidence(view) {
  const command = [element("h3", {}, "to repeat it"), element("pre", {}, view.again)];
  const blocks = [
    element("p", {}, view.summary),
    ...(view.again ? [element("section", {}, ...command)] : []),
    ...view.parts.map((number) => parts[number].cloneNode(true)),
  ];
  if (!view.cause) return blocks;
  const which = view.cause === view.first ? "First failure" : "The failure that counts";
  const link = element("a", { href: view.cause.address }, `${which}: ${view.cause.verdict}`);
  return [...blocks, element("h2", {}, link), ...evidence(view.cause)];
}

// Failures follow one another as the grid is sorted now.
function findNeighbours() {
  const addresses = [...new Set([...document.querySelectorAll(CELLS)].map((a) => a.hash))];
  const failures = addresses.filter((address) => address === shown || views.get(address).isFailure);
  const at = failures.indexOf(shown);
  neighbours = { previous: failures[at - 1], next: failures[at + 1] };
  for (const [id, address] of Object.entries(neighbours)) byId(id).setAttribute("aria-disabled", !address);
  byId("place").textContent = views.get(shown).isFailure ? `failure ${at + 1} of ${failures.length}` : "";
}

function showAddress() {
  const view = views.get(location.hash);
  if (!view) return dialog.open && leave();
  shown = location.hash;
  byId("heading").replaceChildren(...heading(view));
  dialog.querySelector(".evidence").replaceChildren(...evidence(view));
  findNeighbours();
  if (!dialog.open) dialog.showModal();
  if (!dialog.contains(document.activeElement)) byId("heading").focus(); // Its link has gone.
  dialog.scrollTop = 0;
}

// The focus goes back to where it was, or if that was a cell of the grid, to the last one shown.
function leave() {
  dialog.close();
  const { activeElement: opener } = document;
  const wasElsewhere = opener.hash === shown || opener.closest("#matrix, .track");
  if (!wasElsewhere) document.querySelector(`${CELLS}[href="${shown}"]`).focus();
}

function close(event) {
  event.preventDefault();
  history.pushState(null, "", location.href.split("#")[0]);
  leave();
}

function go(direction) {
  if (neighbours[direction]) location.hash = neighbours[direction];
}

readViews();
document.querySelectorAll(".track").forEach(drawPoints);
document.addEventListener("mouseover", ({ target }) => {
  const link = target.closest("table a");
  if (link) link.title = tooltip(views.get(link.hash));
});
document.addEventListener("keydown", (event) => {
  if (!dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") close(event);
  else go(KEYS[event.key] ?? KEYS[event.key.toLowerCase()]);
});
for (const id of ["previous", "next"]) byId(id).addEventListener("click", () => go(id));
byId("close").addEventListener("click", close);
dialog.addEventListener("cancel", close);
addEventListener("hashchange", showAddress);
showAddress();
