"use strict";
const { notes, chance } = JSON.parse(document.getElementById("notes").textContent);
const tip = document.getElementById("tip");

function explain(event) {
  const mark = event.target.closest("mark");
  tip.hidden = !mark;
  if (!mark) return;
  const [lemma, reason] = notes[mark.dataset.n];
  [lemma, `${mark.dataset.p}% ${chance}`, reason].forEach((text, at) => {
    tip.children[at].textContent = text;
  });
  tip.style.left = "0";
  const box = mark.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const fitsBelow = box.bottom + tip.offsetHeight + 8 < innerHeight;
  tip.style.left = `${scrollX + Math.max(8, Math.min(box.left, room))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 6 : box.top - tip.offsetHeight - 6)}px`;
}

// Listeners on the root serve every word, however long the text is.
for (const type of ["mouseover", "click", "focusin"]) document.documentElement.addEventListener(type, explain);
addEventListener("keydown", (event) => { if (event.key === "Escape") tip.hidden = true; });

for (const button of document.querySelectorAll(".list button")) {
  button.addEventListener("click", () => {
    button.closest("article").classList.add("printing");
    print();
  });
}
addEventListener("afterprint", () => document.querySelector(".printing")?.classList.remove("printing"));
