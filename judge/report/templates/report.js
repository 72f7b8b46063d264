const FIRST_CASE_COLUMN = 6;
const LABELS = ["message", "expected", "got", "input", "stderr", "transcript"];
const dialog = document.querySelector("dialog");
let details;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

document.addEventListener("click", (event) => {
  const cell = event.target.closest("[data-run] td");
  if (!cell) return;
  details ??= JSON.parse(document.getElementById("details").textContent);
  const run = details.runs[cell.parentElement.dataset.run];
  const chosen = run.cases[cell.cellIndex - FIRST_CASE_COLUMN];
  const shown = chosen ?? run.cases.find((each) => details.strings[each[3]] !== "AC");
  if (!shown) return;
  const [seconds, mib, ...indexes] = shown;
  const [name, verdict, ...texts] = indexes.map((index) => details.strings[index]);
  dialog.querySelector("h2").textContent = `${verdict}: ${run.name}`;
  dialog.querySelector("p").textContent = `${name}, ${seconds} s, ${mib} MiB`;
  const parts = texts.flatMap((text, i) =>
    text ? [element("dt", LABELS[i]), element("dd", element("pre", text))] : [],
  );
  dialog.querySelector("dl").replaceChildren(...parts);
  dialog.showModal();
});
