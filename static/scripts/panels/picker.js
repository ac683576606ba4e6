// Narrows a list, or a select, to the rows whose `data-search` has every word typed, ignoring case and accents.

// The server has folded the rows, and lends its table of letters for what is typed.
function wordsIn(typed) {
  const table = JSON.parse(document.getElementById("plain-letters").textContent);
  const plain = (text) => Array.from(text, (letter) => table[letter] ?? letter).join("");
  const bare = plain(plain(typed).normalize("NFKD").toLowerCase()).replace(/[\u0300-\u036f]/g, "");
  // A row keeps some of the other scripts' marks and not others.
  return bare.split(/[\s\p{M}]+/u);
}

function hideOthers(box, rows) {
  const words = wordsIn(box.value);
  for (const row of rows) row.hidden = !words.every((word) => row.dataset.search.includes(word));
}

const narrow = (box) => hideOthers(box, document.getElementById(box.dataset.filter).children);

// The first that fits is chosen, so a few letters are enough.
function find(box) {
  const select = document.getElementById(box.dataset.finds);
  const options = [...select.querySelectorAll("[data-search]")];
  hideOthers(box, options);
  // Safari lists hidden options too.
  for (const option of options) option.disabled = option.hidden;
  for (const group of select.querySelectorAll("optgroup")) group.hidden = !group.querySelector(":not([hidden])");
  if (box.value.trim()) select.value = options.find((option) => !option.hidden)?.value ?? "";
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-filter]")) narrow(target);
  if (target.matches("[data-finds]")) find(target);
});

// A live list arrives with every row showing.
document.addEventListener("morphed", () => document.querySelectorAll("[data-filter]").forEach(narrow));
