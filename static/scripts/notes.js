// Messages that stand beside a field or a form. Their wording comes from templates in the page.

const notes = new Map();

export function build(template, texts = {}, buttons = {}) {
  const made = document.getElementById(template).content.firstElementChild.cloneNode(true);
  for (const slot of made.querySelectorAll("[data-text]")) slot.textContent = texts[slot.dataset.text] ?? "";
  for (const button of made.querySelectorAll("[data-button]")) {
    if (buttons[button.dataset.button]) button.addEventListener("click", buttons[button.dataset.button]);
    else button.remove();
  }
  return made;
}

// With no note, clears the one that the element has.
export function showNote(element, note) {
  const old = notes.get(element);
  if (old?.isConnected && old.id === `note-${note?.id}`) return;
  old?.remove();
  notes.delete(element);
  if (note) {
    const made = build(note.template, note.texts, note.buttons);
    made.id = `note-${note.id}`;
    notes.set(element, made);
    element.closest("form, [data-notes]").append(made);
    element.setAttribute("aria-describedby", made.id);
    if (!element.matches("form")) element.setAttribute("aria-invalid", "true");
  } else if (old) {
    element.removeAttribute("aria-invalid");
    element.removeAttribute("aria-describedby");
  }
}

// A morph spares every note, even one whose field it has taken away.
document.addEventListener("morphed", () => {
  for (const element of notes.keys()) if (!element.isConnected) showNote(element, null);
});
