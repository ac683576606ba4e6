// Morphs a page's sections into their new form, without disturbing what the user is doing.

// Other scripts add tests for elements that must be left as they are: (old, fresh) => boolean.
export const keepers = [];

export function heldSections() {
  const sections = [...document.querySelectorAll("[data-section]")];
  return sections.map(({ dataset }) => `${dataset.section}=${dataset.stamp}`).join(" ");
}

// The next answer will then bring this element's section, whether or not it has changed.
export function markStale(element) {
  const section = element.closest("[data-section]");
  if (section) section.dataset.stamp = "";
}

export function mergeSections(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  for (const fresh of [...holder.content.children]) {
    const old = document.getElementById(fresh.id);
    if (!old) continue;
    const kept = [];
    Idiomorph.morph(old, fresh, {
      callbacks: {
        beforeNodeMorphed(node, freshNode) {
          if (node.nodeType !== Node.ELEMENT_NODE || !keepers.some((keeps) => keeps(node, freshNode))) return true;
          kept.push(node);
          return false;
        },
        beforeNodeRemoved: (node) => !node.classList?.contains("note"),
        beforeAttributeUpdated: (name) => name !== "open" && name !== "style",
      },
    });
    kept.filter((node) => node.dataset.path).forEach(markStale);
    htmx.process(old);
  }
  document.dispatchEvent(new Event("sections-merged"));
}
