// Forms with `data-upload`. A picture is too large for the outbox, so it is sent at once or chosen again.

import * as outbox from "./outbox.js";
import { showRefusal } from "./forms.js";

// Gives the refusal, if there is one.
async function upload(form, file) {
  const { limit, tooLarge } = form.dataset;
  if (file.size > Number(limit)) return { message: tooLarge.replace("{name}", () => file.name) };
  try {
    const response = await fetch(form.action, { method: "POST", body: new FormData(form), headers: outbox.headers() });
    return response.ok ? null : await outbox.refusalIn(response);
  } catch {
    return { message: document.body.dataset.refused };
  }
}

document.addEventListener("change", async ({ target: { form, files } }) => {
  if (!form?.matches("[data-upload]") || !files?.length) return;
  form.setAttribute("aria-busy", "true");
  const refusal = await upload(form, files[0]);
  form.removeAttribute("aria-busy");
  form.reset();
  showRefusal(form, refusal);
  if (refusal) return;
  // The upload's own answer may be older than one that the outbox has had since.
  outbox.refresh();
  if (form.closest("[data-stay]")) form.dispatchEvent(new Event("uploaded", { bubbles: true }));
  else form.closest("dialog")?.close();
});
