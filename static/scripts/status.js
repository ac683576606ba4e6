// Says "saved", "saving" or "not saved", and lists the refusals that have no field to stand beside.

import * as outbox from "./outbox.js";
import { fieldOf } from "./fields.js";
import { build } from "./notes.js";

const TRIES_BEFORE_OFFER = 5;
const status = document.getElementById("save-status");
const tray = document.getElementById("tray");
let hasActed = false;
let shown = "";

function typedIn(entry) {
  return entry.path ? (new URLSearchParams(entry.body).get("value") ?? "") : Object.values(entry.typed ?? {}).join("\n");
}

function troubleNotice() {
  const [first] = outbox.waiting();
  // A change that the server always fails on must not hold up the others for ever.
  const isStuck = outbox.trouble.kind === "server" && outbox.trouble.tries >= TRIES_BEFORE_OFFER;
  const giveUp = () => {
    outbox.drop(first);
    outbox.refresh();
  };
  return build(`${outbox.trouble.kind}-notice`, { typed: isStuck ? typedIn(first) : "" }, isStuck ? { drop: giveUp } : {});
}

function refusalNotice(entry) {
  const buttons = { drop: () => outbox.drop(entry) };
  if (entry.page !== location.pathname && typedIn(entry)) buttons.open = () => location.assign(entry.page);
  return build("refusal-notice", { message: entry.refusal.message, typed: typedIn(entry) }, buttons);
}

function show() {
  const isFailing = Boolean(outbox.trouble.kind) && outbox.waiting().length > 0;
  const refused = outbox.entries.filter((entry) => entry.refusal);
  const homeless = refused.filter((entry) => !fieldOf(entry) || !typedIn(entry) && entry.body.includes("step="));
  const hasLoss = isFailing || refused.some((entry) => entry.path || typedIn(entry));
  hasActed ||= outbox.entries.length > 0;

  const state = hasLoss ? "failed" : outbox.waiting().length ? "saving" : hasActed ? "saved" : "";
  if (state !== status.dataset.state) {
    status.dataset.state = state;
    status.replaceChildren(...(state ? [build(`${state}-status`)] : []));
  }
  const wanted = [isFailing && outbox.trouble.kind, outbox.trouble.tries >= TRIES_BEFORE_OFFER, ...homeless.map((entry) => entry.key)].join();
  if (wanted !== shown) {
    shown = wanted;
    tray.replaceChildren(...(isFailing ? [troubleNotice()] : []), ...homeless.map(refusalNotice));
  }
}

export function announce(message) {
  const notice = build("refusal-notice", { message }, { drop: () => notice.remove() });
  tray.append(notice);
}

// A refusal with no text to rescue is news for this page only, and is old news after the next success.
function forgetPlainRefusals() {
  outbox.entries.filter((entry) => entry.refusal && !typedIn(entry) && !entry.body.includes("value=")).forEach(outbox.drop);
}

forgetPlainRefusals();
outbox.news.addEventListener("saved", forgetPlainRefusals);
outbox.news.addEventListener("change", show);
