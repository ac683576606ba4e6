// Says "saved", "saving" or "not saved", and lists the refusals that have no field to stand beside.

import * as outbox from "./outbox.js";
import { fieldOf } from "./fields.js";
import { build } from "./notes.js";

const TRIES_BEFORE_OFFER = 5;
const status = document.getElementById("save-status");
const tray = document.getElementById("tray");
let wasSaved = false;
let shown = "";

function typedIn(entry) {
  if (entry.path) return new URLSearchParams(entry.body).get("value") ?? "";
  return Object.values(entry.typed).join("\n");
}

function troubleNotice() {
  const [first] = outbox.waiting();
  // A change that the server always fails on must not hold up the others for ever.
  const isStuck = outbox.trouble.kind === "server" && outbox.trouble.tries >= TRIES_BEFORE_OFFER;
  const giveUp = () => {
    outbox.drop(first);
    outbox.refresh();
  };
  const template = `${outbox.trouble.kind}-notice`;
  return isStuck ? build(template, { typed: typedIn(first) }, { drop: giveUp }) : build(template);
}

function refusalNotice(entry) {
  const buttons = { drop: () => outbox.drop(entry) };
  if (entry.page !== location.pathname && typedIn(entry)) buttons.open = () => location.assign(entry.page);
  return build("refusal-notice", { message: entry.refusal.message, typed: typedIn(entry) }, buttons);
}

function show() {
  const isFailing = Boolean(outbox.trouble.kind) && outbox.waiting().length > 0;
  const refused = outbox.entries.filter((entry) => entry.refusal);
  const homeless = refused.filter((entry) => !fieldOf(entry));
  const hasLoss = isFailing || refused.some((entry) => entry.path || typedIn(entry));

  const state = hasLoss ? "failed" : outbox.waiting().length ? "saving" : wasSaved ? "saved" : "";
  if (state !== status.dataset.state) {
    status.dataset.state = state;
    status.replaceChildren(...(state ? [build(`${state}-status`)] : []));
  }
  const trouble = isFailing && [outbox.trouble.kind, outbox.trouble.tries >= TRIES_BEFORE_OFFER];
  const wanted = [trouble, ...homeless.map((entry) => entry.key)].join();
  if (wanted !== shown) {
    shown = wanted;
    const rescued = [...tray.querySelectorAll("[data-announced]:has(.quoted:not(:empty))")];
    tray.replaceChildren(...(isFailing ? [troubleNotice()] : []), ...homeless.map(refusalNotice), ...rescued);
  }
}

export function announce(message, typed = "") {
  const notice = build("refusal-notice", { message, typed }, { drop: () => notice.remove() });
  notice.dataset.announced = "";
  tray.append(notice);
}

// A refusal with no text to rescue is news for this page only, and is old news after the next success.
function forgetPlainRefusals() {
  const isPlain = (entry) => entry.refusal && !typedIn(entry) && !(entry.path && entry.body.includes("value="));
  outbox.entries.filter(isPlain).forEach(outbox.drop);
}

forgetPlainRefusals();
outbox.news.addEventListener("saved", () => {
  wasSaved = true;
  forgetPlainRefusals();
});
outbox.news.addEventListener("refused", () => (wasSaved = false));
outbox.news.addEventListener("change", show);
