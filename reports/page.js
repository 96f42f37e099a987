// The page reads without this script, as one long document.
document.documentElement.classList.add("paged");

const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Shows the scoreboard's rows that have these values. Without any, it goes by the form.
function filterScoreboard(values) {
  const form = one(".filters");
  if (!form) return;
  const choices = all("select", form);
  if (values) for (const choice of choices) choice.value = values[choice.name] ?? "";
  const rows = all(".scoreboard [id]");
  const shown = rows.filter((row) => choices.every(({ name, value }) => !value || row.dataset[name] === value));
  for (const part of [...rows, ...all(".scoreboard tbody")]) {
    part.classList.toggle("filtered", !shown.some((row) => part.contains(row)));
  }
  one(".filters output").value = `${shown.length} of ${rows.length} claims`;
}

function showChapter(chapter) {
  const [chapters, entries] = [all(".chapter"), all("nav > ul > li > a")];
  const place = chapters.indexOf(chapter);
  chapters.forEach((each, index) => {
    each.classList.toggle("current", index === place);
    entries[index].ariaCurrent = index === place ? "page" : null;
    entries[index].nextElementSibling?.toggleAttribute("open", index === place);
  });
  for (const [link, entry] of [[one("[rel=prev]"), entries[place - 1]], [one("[rel=next]"), entries[place + 1]]]) {
    link.style.visibility = entry ? "" : "hidden";
    link.href = (entry ?? entries[place]).hash;
    link.textContent = entry ? `${link.rel === "prev" ? "Previous" : "Next"}: ${entry.textContent}` : "";
  }
  document.title = [place && entries[place].textContent, one("h1").textContent].filter(Boolean).join(" · ");
}

// Goes to what the address names, wherever that is hidden.
function follow() {
  const target = all("main [id]").find((each) => isNamed(each.id));
  one("dialog").close();
  one("nav").togglePopover?.(false);
  showChapter(target?.closest(".chapter") ?? one(".chapter"));
  if (target?.matches(".filtered")) filterScoreboard({});
  const isTop = !target || (target.matches(".chapter") && !one("#report-whole").checked);
  target?.scrollIntoView({ block: target.matches("tr") ? "center" : "start" });
  target?.closest(".grid > div")?.scrollIntoView({ block: "nearest" }); // with its headers
  if (history.state || isTop) scrollTo(0, history.state?.top ?? 0);
  target?.setAttribute("tabindex", -1);
  target?.focus({ preventScroll: true });
}

function isNamed(id) {
  try {
    return id === decodeURIComponent(location.hash.slice(1));
  } catch {
    return false;
  }
}

// The browser would restore its place before the chapter is back, so the page keeps it.
function keepPlaces() {
  let timer;
  const keep = () => {
    clearTimeout(timer);
    history.replaceState({ top: scrollY }, "");
  };
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(keep, 400);
  });
  addEventListener("hashchange", follow);
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.hash === "#report-scoreboard") filterScoreboard(link.dataset);
    one("nav").togglePopover?.(false);
    keep();
  });
}

function enlargeFigures() {
  for (const image of all("figure > img, p > img")) {
    const button = Object.assign(document.createElement("button"), { className: "enlarge" });
    image.replaceWith(button);
    button.append(image);
    button.addEventListener("click", () => {
      one("dialog div").replaceChildren(image.cloneNode());
      one("dialog").showModal();
      one("dialog div").scrollTo(0, 0);
    });
  }
}

async function copyCode({ target: button }) {
  const folds = all("details.code", button.closest(".notebook"));
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(folds.map((fold) => fold.lastChild.textContent).join("\n"));
    button.textContent = "Copied";
  } catch {
    for (const fold of folds) fold.open = true;
    button.textContent = "This browser refused. Copy each part below";
  }
  setTimeout(() => (button.textContent = label), 4000);
}

addEventListener("DOMContentLoaded", () => {
  one(".filters")?.addEventListener("change", () => filterScoreboard());
  one("#report-whole").addEventListener("change", () => one(".chapter.current").scrollIntoView());
  for (const button of all(".copy")) button.addEventListener("click", copyCode);
  filterScoreboard();
  enlargeFigures();
  keepPlaces();
  follow();
});
