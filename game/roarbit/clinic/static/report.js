// A report's period. Comments that she has typed stay when it changes.

const period = document.getElementById("period");

period.addEventListener("click", ({ target }) => {
  if (!("starts" in target.dataset)) return;
  period.elements.from.value = target.dataset.starts;
  period.elements.to.value = "";
  period.elements.from.dispatchEvent(new Event("change", { bubbles: true }));
});
