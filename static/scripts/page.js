// The page's entry point, and the small behaviours that have nothing to do with saving.

import * as outbox from "./outbox.js";
import { restoreFields } from "./fields.js";
import { hasUnsentText } from "./forms.js";
import { announce } from "./status.js";

const panel = document.getElementById("panel");
const tray = document.getElementById("tray");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = outbox.headers()["X-CSRFToken"];
});

let panelAddress;

document.addEventListener("panel-close", () => panel.close());
document.addEventListener("panel-stay", () => panel.open && htmx.ajax("GET", panelAddress, panel));

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target !== panel) return;
  panelAddress = detail.xhr.responseURL;
  if (!panel.open) panel.showModal();
  // Nothing outside a modal dialog can be seen or reached, so the notices move in.
  panel.append(tray);
  restoreFields(panel);
});

for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => {
    announce(document.body.dataset.refused);
    outbox.refresh();
  });
}

panel.addEventListener("close", () => {
  document.body.append(tray);
  outbox.release();
  outbox.refresh();
});

// A tap on the backdrop, which is the dialog itself, must not throw away a pasted list.
panel.addEventListener("mousedown", ({ target }) => target === panel && !hasUnsentText(panel) && panel.close());

function closeExplanations(except) {
  for (const open of document.querySelectorAll("details.explained[open]")) {
    if (!open.contains(except)) open.open = false;
  }
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeExplanations(null));

// Nudges an explanation back inside the window.
document.addEventListener(
  "toggle",
  ({ target }) => {
    const box = target.matches("details.explained[open]") && target.lastElementChild;
    if (!box) return;
    box.style.translate = "";
    const { left, right } = box.getBoundingClientRect();
    box.style.translate = `${Math.max(8 - left, 0) + Math.min(document.documentElement.clientWidth - 8 - right, 0)}px`;
  },
  true,
);

// A problem leads to its field, or to the nearest part of the sheet that holds it.
function goToPath(path) {
  for (let steps = path.split("."); steps.length; steps.pop()) {
    const name = steps.join(".");
    const place = document.querySelector(`[data-path="${CSS.escape(name)}"]`) ?? document.getElementById(`at-${name}`);
    if (!place) continue;
    place.scrollIntoView({ block: "center" });
    (place.matches("input") ? place : place.querySelector("input, button, summary"))?.focus({ preventScroll: true });
    place.animate({ outline: ["3px solid var(--accent)", "3px solid transparent"] }, 1600);
    return;
  }
}

// navigator.clipboard is withheld on plain HTTP.
function copy(button) {
  const input = button.parentElement.querySelector("input");
  input.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  closeExplanations(target);
  if (target.closest("[data-close]")) panel.close();
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-show-password]")) {
    for (const input of target.form.querySelectorAll("[autocomplete$=password]")) input.type = target.checked ? "text" : "password";
  }
  const problem = target.closest("a[href^='#at-']");
  if (problem) {
    event.preventDefault();
    goToPath(decodeURIComponent(problem.hash.slice("#at-".length)));
  }
  // A print asked for right after typing must have that text in it.
  const link = target.closest("a[href$='.pdf']");
  if (link && outbox.waiting().length && !outbox.trouble.kind) {
    event.preventDefault();
    outbox.news.addEventListener("change", function openWhenSaved() {
      if (outbox.waiting().length && !outbox.trouble.kind) return;
      outbox.news.removeEventListener("change", openWhenSaved);
      location.assign(link.href);
    });
    outbox.release();
  }
});

// The server sends UTC, since only the browser knows the reader's time zone.
function showLocalTimes() {
  const today = new Date();
  for (const element of document.querySelectorAll("time[datetime]:empty")) {
    const time = new Date(element.dateTime);
    const day = time.toDateString() === today.toDateString() ? {} : { day: "numeric", month: "short" };
    const year = time.getFullYear() === today.getFullYear() ? {} : { year: "numeric" };
    element.textContent = time.toLocaleString(document.documentElement.lang, { ...year, ...day, hour: "numeric", minute: "2-digit" });
  }
}

document.addEventListener("sections-merged", showLocalTimes);
showLocalTimes();
restoreFields(document);
outbox.news.dispatchEvent(new Event("change"));
outbox.release();
