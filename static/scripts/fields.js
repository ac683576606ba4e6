// Fields that save themselves: anything with `data-path`, under an element with `data-edit-url`.

import * as outbox from "./outbox.js";
import { isInView, showNote } from "./notes.js";
import { keepers, markStale } from "./sections.js";

const TYPING_PAUSE = 1500;
let typingTimer;

const urlOf = (field) => field.closest("[data-edit-url]").dataset.editUrl;
const entriesOf = (field) => outbox.entries.filter((entry) => entry.path === field.dataset.path && entry.url === urlOf(field));
const sent = (entry, name) => new URLSearchParams(entry.body).get(name);

export function fieldOf(entry) {
  const fields = entry.path ? document.querySelectorAll(`[data-path="${CSS.escape(entry.path)}"]`) : [];
  return [...fields].find((field) => urlOf(field) === entry.url && isInView(field));
}

function valueOf(field) {
  if (field.matches("fieldset")) return [...field.querySelectorAll(":checked")].map((box) => box.value).join(",");
  if (field.type === "checkbox") return field.checked ? "on" : "";
  return field.value;
}

function setValue(field, value) {
  if (field.matches("fieldset")) {
    for (const box of field.querySelectorAll("input")) box.checked = value.split(",").includes(box.value);
  } else if (field.type === "checkbox") {
    field.checked = value === "on";
  } else if (field.value !== value) {
    field.value = value;
  }
}

// Shows a tap at once. A field that is not a plain number lists its values in `data-scale`.
function stepValue(field, step) {
  const scale = field.dataset.scale?.split(" ");
  const next = (scale ? scale.indexOf(field.value) : Number(field.value.replace(/[−–]/, "-").replace(/\s/g, ""))) + step;
  if (scale) field.value = (scale.includes(field.value) && scale[next]) || field.value;
  else if (Number.isInteger(next)) field.value = String(next).replace("-", "−");
}

function save(field, { held = false, seen = field.dataset.seen } = {}) {
  const replaced = entriesOf(field).filter((entry) => entry.held || entry.refusal);
  const { path } = field.dataset;
  replaced.forEach(outbox.drop);
  outbox.add({ url: urlOf(field), path, held, body: `${new URLSearchParams({ path, seen, value: valueOf(field) })}` });
}

function choose(field, entry, isMine) {
  field.dataset.seen = entry.refusal.seen;
  if (isMine) {
    save(field);
  } else {
    setValue(field, entry.refusal.theirs);
    outbox.drop(entry);
    outbox.refresh();
  }
  field.focus();
}

function giveUp(field, entry) {
  outbox.drop(entry);
  field.dataset.seen = "";
  if (field.closest("[data-section]")) markStale(field);
  else setValue(field, field.defaultValue ?? "");
  outbox.refresh();
}

function showRefusals() {
  for (const field of document.querySelectorAll("[data-path]")) {
    const entry = entriesOf(field).find((each) => each.refusal);
    if (!entry) {
      showNote(field, null);
    } else if ("theirs" in entry.refusal) {
      showNote(field, {
        id: entry.key,
        template: "conflict-note",
        texts: { message: entry.refusal.message, theirs: entry.refusal.theirs, mine: sent(entry, "value") },
        buttons: { theirs: () => choose(field, entry, false), mine: () => choose(field, entry, true) },
      });
    } else {
      const texts = { message: entry.refusal.message };
      showNote(field, { id: entry.key, template: "refusal-note", texts, buttons: { drop: () => giveUp(field, entry) } });
    }
  }
}

// After a reload, or when a panel opens, fields show what is still in the outbox.
export function restoreFields(root) {
  for (const entry of outbox.entries) {
    const field = fieldOf(entry);
    if (!field || !root.contains(field)) continue;
    if (sent(entry, "step")) {
      stepValue(field, Number(sent(entry, "step")));
    } else {
      setValue(field, sent(entry, "value"));
      field.dataset.seen = sent(entry, "seen");
    }
    markStale(field);
  }
  showRefusals();
}

document.addEventListener("input", ({ target }) => {
  const field = target.closest("[data-path]");
  if (!field) return;
  const isTyped = target.matches("textarea, input:not([type=checkbox], [type=radio])");
  clearTimeout(typingTimer);
  // While a conflict is open, typing only changes "yours": the choice is still to be made.
  save(field, { held: isTyped });
  // Half a number, such as a lone minus, would only earn an error.
  if (isTyped && !field.matches(".number")) typingTimer = setTimeout(outbox.release, TYPING_PAUSE);
});

document.addEventListener("focusout", ({ target }) => target.matches?.("[data-path]") && outbox.release());

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input[data-path]")) outbox.release();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-fill]");
  const field = button?.parentElement.querySelector("input");
  if (!field) return;
  if (button.dataset.fill) {
    field.value = button.dataset.fill;
    return save(field);
  }
  const { step } = button.dataset;
  const refused = entriesOf(field).filter((entry) => entry.refusal);
  refused.forEach(outbox.drop);
  if (refused.length) field.value = field.defaultValue;
  stepValue(field, Number(step));
  const { path } = field.dataset;
  if (path) outbox.add({ url: urlOf(field), path, body: `${new URLSearchParams({ path, step })}` });
});

outbox.news.addEventListener("saved", ({ detail: { entry, seen } }) => {
  const field = fieldOf(entry);
  if (field && seen && field.dataset.seen === seen[0]) field.dataset.seen = seen[1];
  if (field && sent(entry, "step")) markStale(field);
});

outbox.news.addEventListener("refused", ({ detail: { entry } }) => {
  const field = fieldOf(entry);
  if (!field) return;
  // A refused tap has no text to keep, and a later edit of the field takes this one's place.
  if (sent(entry, "step")) {
    stepValue(field, -Number(sent(entry, "step")));
    markStale(field);
  } else if (entriesOf(field).at(-1) !== entry) {
    outbox.drop(entry);
  }
});

outbox.news.addEventListener("change", showRefusals);

keepers.push((old, fresh) => {
  if (!old.dataset.path) return false;
  if (entriesOf(old).length) return true;
  // The server trims a trailing space, which someone who has only paused still needs.
  return old === document.activeElement && old.matches("textarea, input:not(.number)") && old.dataset.seen === fresh.dataset.seen;
});
