// Forms and buttons that act through the outbox (`data-outbox`), and those that upload (`data-upload`).

import * as outbox from "./outbox.js";
import { isInView, showNote } from "./notes.js";
import { keepers, mergeSections } from "./sections.js";

// A second tap this soon is taken to be the same tap.
const DOUBLE_TAP = 500;
const recent = new Map();
const madeHere = new WeakSet();

const CONTROLS = "input:not([type=hidden]), textarea, select";
const isTyped = (control) => control.matches("textarea, input:not([type=hidden], [type=checkbox], [type=radio])");

export function formOf(entry) {
  const form = entry.form && document.getElementById(entry.form);
  return form && isInView(form) ? form : null;
}

function isTouched(control) {
  if (control.matches("select")) return [...control.options].some((option) => option.selected && !option.defaultSelected && option.index);
  return isTyped(control) ? control.value !== control.defaultValue : control.checked !== control.defaultChecked;
}

export function hasUnsentText(root) {
  return [...root.querySelectorAll(`form[data-outbox] :is(${CONTROLS})`)].some((each) => isTyped(each) && isTouched(each));
}

function showRefusal(form, refusal) {
  for (const control of form.querySelectorAll(CONTROLS)) control.removeAttribute("aria-invalid");
  showNote(form, refusal && { id: `${Date.now()}`, template: "form-note", texts: { message: refusal.message } });
  const control = refusal?.field && form.elements.namedItem(refusal.field);
  control?.setAttribute?.("aria-invalid", "true");
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!form.matches("[data-outbox]")) return;
  event.preventDefault();

  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  const body = fields.toString();
  // After a quick answer, another row's button can slide under the second half of a double tap.
  const tap = form.id === "act" ? url : `${url}?${body}`;
  const isRepeat = outbox.waiting().some((entry) => entry.url === url && entry.body === body);
  const last = recent.get(tap);
  if (isRepeat || (last && Date.now() - last.time < DOUBLE_TAP && (last.body === body || last.spot === spot(submitter)))) return;
  recent.set(tap, { time: Date.now(), body, spot: spot(submitter) });

  const typed = [...form.querySelectorAll(CONTROLS)].filter((each) => isTyped(each) && isTouched(each));
  showRefusal(form, null);
  madeHere.add(
    outbox.add({
      url,
      body,
      form: form.id === "act" ? "" : form.id,
      typed: Object.fromEntries(typed.map((control) => [control.name, control.value])),
      // An action in a panel closes it, unless the panel is to stay and show the result.
      panel: (submitter ?? form).closest("dialog") && ((submitter ?? form).closest("[data-stay]") ? "stay" : "close"),
    }),
  );
});

function spot(button) {
  const box = button?.getBoundingClientRect();
  return box && `${Math.round(box.right)},${Math.round(box.top)}`;
}

outbox.news.addEventListener("saved", ({ detail: { entry, goTo } }) => {
  if (!madeHere.has(entry)) return;
  if (goTo) return location.assign(goTo);
  if (entry.panel) document.dispatchEvent(new Event(`panel-${entry.panel}`));
  const form = formOf(entry);
  if (!form) return;
  // Whatever was typed since, on a slow link, belongs to the next row.
  const isAsSent = Object.entries(entry.typed).every(([name, value]) => form.elements.namedItem(name).value === value);
  if (isAsSent && !form.matches("[data-submit-on-change]")) form.reset();
  if (form.contains(document.activeElement) && form.matches(".add-row")) form.querySelector(CONTROLS).focus();
});

outbox.news.addEventListener("refused", ({ detail: { entry } }) => {
  const form = formOf(entry);
  if (!form) return;
  if (form.matches("[data-submit-on-change]")) form.reset();
  for (const [name, value] of Object.entries(entry.typed)) {
    const control = form.elements.namedItem(name);
    if (control && !isTouched(control)) control.value = value;
  }
  // A conflict may take the form off the page, and then its message and text must outlive it.
  if (entry.refusal.status === 422 || form.closest("dialog")) {
    showRefusal(form, entry.refusal);
    outbox.drop(entry);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-submit-on-change]")) target.form.requestSubmit();
  if (target.form?.matches("[data-upload]") && target.files.length) upload(target.form, target);
});

// A picture is too large for localStorage, so it is sent at once, and chosen again if that fails.
async function upload(form, input) {
  const { limit, tooLarge } = form.dataset;
  const [file] = input.files;
  let refusal = file.size > Number(limit) && { message: tooLarge.replace("{name}", () => file.name) };
  form.setAttribute("aria-busy", "true");
  try {
    const response = refusal || (await fetch(form.action, { method: "POST", body: new FormData(form), headers: outbox.headers() }));
    if (response.ok) mergeSections(await response.text());
    else refusal ||= await outbox.refusalIn(response);
  } catch {
    refusal = { message: document.body.dataset.refused };
  }
  form.removeAttribute("aria-busy");
  form.reset();
  showRefusal(form, refusal || null);
  if (!refusal) form.closest("dialog")?.close();
}

keepers.push((old) => {
  if (!old.matches(CONTROLS) || !old.form?.matches("[data-outbox]:not([data-submit-on-change])")) return false;
  return isTouched(old);
});
