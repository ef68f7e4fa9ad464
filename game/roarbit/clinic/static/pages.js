// What every page does beside its forms: late parts, sounds, dialogs and dropped files.
import { refresh, tell } from "./forms.js";
import { ask, play } from "./requests.js";

async function fill(element, address) {
  try {
    element.innerHTML = await (await ask(address)).text();
  } catch (error) {
    tell(element, error.message, { isError: true });
  }
}

for (const element of document.querySelectorAll("[data-load]")) fill(element, element.dataset.load);

document.addEventListener("change", ({ target }) => {
  const { fill: id, from, shows } = target.dataset;
  if (id) fill(document.getElementById(id), from + encodeURIComponent(target.value));
  for (const each of shows ? document.querySelectorAll(`[data-${shows}]`) : []) {
    each.hidden = each.dataset[shows] !== target.value;
  }
  // An option may carry the values that suit it for other fields of its form.
  for (const [name, value] of "sets" in target.dataset ? Object.entries(target.selectedOptions[0].dataset) : []) {
    target.form.elements[name].value = value;
  }
  if (target.form?.matches("[data-steers]")) {
    const query = new URLSearchParams(new FormData(target.form));
    history.replaceState(null, "", `?${query}`);
    // She may choose another sound before the page has caught up.
    for (const link of document.querySelectorAll("#sounds a")) {
      query.set("sound", new URLSearchParams(link.search).get("sound"));
      link.search = query;
    }
    refresh().catch((error) => tell(target.form, error.message, { isError: true }));
  }
});

document.addEventListener("input", ({ target }) => {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  if (!target.dataset.finds) return;
  const rows = [...document.getElementById(target.dataset.finds).querySelectorAll("[data-words]")];
  for (const row of rows) row.hidden = !plain(row.dataset.words).includes(plain(target.value.trim()));
  document.getElementById(`${target.dataset.finds}-none`).hidden = rows.some((row) => !row.hidden);
});

/** Checks the boxes of this name that have these values. With no values, it checks all of them or none. */
function check(form, name, values) {
  const boxes = [...form.querySelectorAll(`[type=checkbox][name="${name}"]`)];
  const isAll = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = values ? values.includes(box.value) : !isAll;
  form.dispatchEvent(new Event("change"));
}

// The browser cannot point at a field that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const wants = button?.dataset ?? {};
  if (wants.open) document.getElementById(wants.open).showModal();
  if ("close" in wants) button.closest("dialog").close();
  if (wants.checks) check(button.form, wants.checks, wants.values?.split(" "));
  try {
    if (wants.play) await play(wants.play);
    if (wants.copy) {
      await navigator.clipboard.writeText(document.getElementById(wants.copy).value);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    }
  } catch (error) {
    tell(button.closest("form, figure, td, section, details"), error.message, { isError: true, pressed: button });
  }
});

const importing = document.querySelector("#import form");

function forgetImport() {
  importing.reset();
  importing.querySelector(".told")?.remove();
}

/** The page's own field for a file of this kind, if it has one. The form that it was dropped on comes first. */
function fieldFor(file, target) {
  if (file.name.toLowerCase().endsWith(".roarbit")) return undefined;
  const takes = ({ accept }) =>
    accept.split(",").some((kind) => file.type.startsWith(kind.trim().replace("*", "")) || file.name.endsWith(kind.trim()));
  const fields = [target.closest("form"), document.querySelector("main")].flatMap((within) => [
    ...(within?.querySelectorAll("[type=file]") ?? []),
  ]);
  return fields.find((field) => field.checkVisibility() && takes(field));
}

importing.closest("dialog").addEventListener("close", forgetImport);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (event.target.type === "file" || !files.length) return;
  event.preventDefault();
  const field = fieldFor(files[0], event.target);
  if (!field) {
    forgetImport();
    importing.closest("dialog").showModal();
  }
  const form = field?.form ?? importing;
  if (files.length > 1) return tell(form, "Drop one file at a time.", { isError: true });
  (field ?? importing.elements.file).files = files;
  if (!field) return importing.requestSubmit();
  field.dispatchEvent(new Event("change", { bubbles: true }));
  field.focus();
});
