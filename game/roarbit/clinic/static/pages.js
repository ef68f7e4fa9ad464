// What every page does: forms that keep what was typed, late parts, sounds and dropped files.
import { ask, play } from "./requests.js";

function tell(form, text, isError) {
  form.querySelector(":scope > .notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  notice.className = isError ? "notice warning" : "notice";
  notice.setAttribute("role", isError ? "alert" : "status");
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function save(response) {
  const header = (name) => decodeURIComponent(response.headers.get(name));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: header("X-File-Name") }).click();
  return header("X-Message");
}

function replace(form, html, pressed) {
  const place = [...form.elements].indexOf(pressed);
  form.insertAdjacentHTML("afterend", html);
  const fresh = form.nextElementSibling;
  form.remove();
  (fresh.elements[place] ?? fresh.elements[0]).focus();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.ariaBusy = "true";
  try {
    // A field named "action" hides the form's own property.
    const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
    const response = await ask(address, new FormData(form, submitter));
    if (response.headers.has("X-File-Name")) return tell(form, await save(response));
    const { go, html } = await response.json();
    if (go) location.assign(go);
    else replace(form, html, submitter);
  } catch (error) {
    tell(form, error.message, true);
  } finally {
    form.ariaBusy = "false";
  }
});

async function fill(element, address) {
  try {
    element.innerHTML = await (await ask(address)).text();
  } catch (error) {
    element.textContent = error.message;
  }
}

for (const element of document.querySelectorAll("[data-load]")) fill(element, element.dataset.load);

document.addEventListener("change", ({ target }) => {
  const { fill: id, from, shows } = target.dataset;
  if (id) fill(document.getElementById(id), from + encodeURIComponent(target.value));
  for (const each of shows ? document.querySelectorAll(`[data-${shows}]`) : []) {
    each.hidden = each.dataset[shows] !== target.value;
  }
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const wants = button?.dataset ?? {};
  if (wants.play) play(wants.play);
  if (wants.open) document.getElementById(wants.open).showModal();
  if ("close" in wants) button.closest("dialog").close();
  if ("tickAll" in wants) {
    for (const box of button.form.querySelectorAll("[type=checkbox]:enabled")) box.checked = true;
  }
  if (wants.copy) {
    await navigator.clipboard.writeText(document.getElementById(wants.copy).value);
    button.textContent = "Copied";
  }
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (event.target.type === "file" || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const dialog = document.getElementById("import");
  const form = dialog.querySelector("form");
  dialog.showModal();
  if (event.dataTransfer.files.length > 1) return tell(form, "Drop one file at a time.", true);
  form.elements.file.files = event.dataTransfer.files;
  form.requestSubmit();
});
