// Every form and download: one press acts once, what was typed stays, and a failure is told beside the button.
import { forgetDraft } from "./drafts.js";
import { ask } from "./requests.js";

const DOUBLE_PRESS_MS = 500;

function clear(owner) {
  for (const notice of owner.querySelectorAll(".told")) notice.remove();
}

/** Says `text` inside `owner`, just under `pressed` if that is known, and brings it into view. */
export function tell(owner, text, { isError = false, pressed } = {}) {
  clear(owner);
  const notice = Object.assign(document.createElement("p"), { textContent: text });
  notice.className = isError ? "notice told warning" : "notice told";
  notice.setAttribute("role", isError ? "alert" : "status");
  const line = pressed?.closest("p, .row");
  if (line && line !== owner && owner.contains(line)) line.after(notice);
  else owner.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

let latestRefresh = 0;

/** Draws the parts marked `data-live` afresh, each by its id. What she checked or typed in them stays. */
export async function refresh() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  const mine = ++latestRefresh;
  const html = await (await ask(location.href)).text();
  if (mine !== latestRefresh) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  for (const part of parts) {
    const boxes = () => [...part.querySelectorAll("[type=checkbox]")];
    const before = new Map(boxes().map((box) => [box.value, box]));
    const texts = () => [...part.querySelectorAll("textarea")];
    const typed = new Map(texts().filter((each) => each.value !== each.defaultValue).map((each) => [each.name, each.value]));
    const focused = document.activeElement;
    part.replaceChildren(...(fresh.getElementById(part.id)?.childNodes ?? []));
    for (const each of texts()) each.value = typed.get(each.name) ?? each.value;
    for (const box of boxes()) {
      box.checked = before.get(box.value)?.checked ?? box.checked;
      if (before.get(box.value) === focused) box.focus();
    }
  }
}

async function save(response) {
  const header = (name) => decodeURIComponent(response.headers.get(name));
  const href = URL.createObjectURL(await response.blob());
  const name = header("X-File-Name");
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return header("X-Message") || `${name} is in your downloads.`;
}

function replace(form, html, pressed) {
  const place = [...form.elements].indexOf(pressed);
  form.insertAdjacentHTML("afterend", html);
  const fresh = form.nextElementSibling;
  form.remove();
  (fresh.elements[place] ?? fresh.elements[0])?.focus();
  return fresh;
}

function leave(address) {
  const [here, there] = [location.href, address].map((each) => new URL(each, location).href.split("#")[0]);
  location.assign(address);
  if (here === there && address.includes("#")) location.reload();
}

/** The answer is a file, the page to go to, or the form's own replacement. `owner` is busy until then. */
async function send(owner, pressed, address, body) {
  owner.ariaBusy = "true";
  clear(owner);
  try {
    const response = await ask(address, body);
    forgetDraft(owner);
    if (response.headers.has("X-File-Name")) {
      tell(owner, await save(response), { pressed });
      await new Promise((resolve) => setTimeout(resolve, DOUBLE_PRESS_MS));
      if (response.headers.get("X-Then")) return leave(response.headers.get("X-Then"));
      if (body) await refresh();
    } else {
      const { go, html } = await response.json();
      if (go) return leave(go); // and stay busy, for the next page may be slow to come
      owner = replace(owner, html, pressed);
      await refresh();
    }
  } catch (error) {
    const notice = tell(owner, error.message, { isError: true, pressed });
    if (error.cause?.button) notice.append(" ", overruling(owner, pressed, address, error.cause));
  }
  owner.ariaBusy = "false";
}

/** The button that a refusal offers. It sends the form again as it then stands, with the refusal's fields. */
function overruling(form, pressed, address, { button: textContent, fields }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent });
  button.onclick = ({ detail }) => {
    const body = fieldsOf(form, pressed);
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    if (detail < 2) send(form, pressed, address, body);
  };
  return button;
}

function fieldsOf(form, submitter) {
  const fields = new FormData(form, submitter);
  const other = document.getElementById(form.dataset.with);
  for (const [name, value] of other ? new FormData(other) : []) fields.append(name, value);
  return fields;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  // A field named "action" or "method" hides the form's own property.
  const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (event.defaultPrevented || attribute("method") !== "post" || "plain" in form.dataset) return;
  event.preventDefault();
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return;
  send(form, submitter, attribute("action") ?? location.href, fieldsOf(form, submitter));
});

// The second click of a double click may land on whatever the first one put there.
document.addEventListener("click", (event) => {
  const pressed = event.target.closest("button, a.button, a[data-download]");
  const isSubmit = pressed?.form && pressed.type === "submit";
  if (event.detail > 1 && (isSubmit || pressed?.href)) return event.preventDefault();
  if (!pressed || !("download" in pressed.dataset)) return;
  event.preventDefault();
  const owner = pressed.closest("form, div");
  if (owner.ariaBusy !== "true") send(owner, pressed, pressed.href);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
