// Someone else's act can take away a form that is being filled in. Its text is then shown, not lost.

import * as outbox from "./outbox.js";
import { formsWithUnsentText, typedControls } from "./forms.js";
import { announce } from "./status.js";

let atRisk = [];

document.addEventListener("morphing", ({ detail: part }) => {
  // A form that is in the outbox is looked after there.
  const forms = formsWithUnsentText(part).filter((form) => !outbox.entries.some((entry) => entry.form === form.id));
  atRisk = forms.flatMap(typedControls).map((control) => ({ control, text: control.value }));
});

document.addEventListener("morphed", () => {
  const lost = atRisk.filter(({ control, text }) => text && !control.isConnected).map(({ text }) => text);
  if (lost.length) announce(document.body.dataset.movedOn, lost.join("\n"));
  atRisk = [];
});
