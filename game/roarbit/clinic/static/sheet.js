// Reads the sheet again whenever she changes how, so that she sees what will be saved.
import { tell } from "./forms.js";
import { ask } from "./requests.js";

const form = document.getElementById("sheet");
let latest = 0;

async function readAgain() {
  const mine = ++latest;
  try {
    const { html } = await (await ask(location.href, new FormData(form))).json();
    if (mine !== latest) return;
    const changed = document.activeElement;
    const typed = [...form.elements].filter((field) => field.type === "text");
    form.innerHTML = html;
    for (const { name, value } of typed) if (form.elements[name]) form.elements[name].value = value;
    const isTick = ["checkbox", "radio"].includes(changed.type);
    const same = (field) => field.name === changed.name && (!isTick || field.value === changed.value);
    [...form.elements].find(same)?.focus({ preventScroll: true });
  } catch (error) {
    tell(form, error.message, { isError: true });
  }
}

// What is typed waits for Enter or Save: drawing afresh on leaving the field would swallow the click on Save.
form.addEventListener("change", ({ target }) => target.type !== "text" && readAgain());
form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "save") return void latest++;
  event.preventDefault();
  readAgain();
});
