// The Report tab's period, and keeping the child's voice out once a recording has been unticked.

const [period, clips, silent] = ["period", "clips", "silent"].map((id) => document.getElementById(id));
const steer = (field) => field.dispatchEvent(new Event("change", { bubbles: true }));

period.addEventListener("click", ({ target }) => {
  if (!("starts" in target.dataset)) return;
  period.elements.from.value = target.dataset.starts;
  period.elements.to.value = "";
  steer(period.elements.from);
});

// From then on, a recording that another period or sound brings up comes unticked.
clips.addEventListener("change", ({ target }) => {
  if (target.checked || silent.value) return;
  silent.value = "on";
  steer(silent);
});
