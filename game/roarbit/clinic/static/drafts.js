// What is typed into a form marked `data-draft` outlasts a link, a reload and the lock, until the tab is closed.

const keyOf = (form) => `draft ${location.pathname} ${form.dataset.draft}`;
const entriesOf = (form) => [...new FormData(form)].filter(([, value]) => typeof value === "string");

export function forgetDraft(form) {
  if ("forgetsDrafts" in form.dataset) sessionStorage.clear();
  sessionStorage.removeItem(keyOf(form));
}

/** The draft's own version goes back too, so a change made meanwhile is still noticed on saving. */
function fill(form, entries) {
  form.dispatchEvent(new CustomEvent("draft", { detail: entries }));
  for (const field of form.querySelectorAll("input:not([type=file], [name=goal], [name=lists][type=hidden]), select, textarea")) {
    const values = entries.filter(([name]) => name === field.name).map(([, value]) => value);
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
    else if (values.length) field.value = values[0];
  }
  for (const field of [...form.querySelectorAll("[data-shows]"), form]) {
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function offerToDiscard(form) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning spread" });
  const discard = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard it" });
  discard.onclick = () => {
    forgetDraft(form);
    location.reload();
  };
  notice.append("What you typed here earlier is back, and is not saved yet.", discard);
  form.prepend(notice);
}

// The page's own script must be ready to add the fields that a draft needs.
addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll("[data-draft]")) {
    const [untouched, draft] = [JSON.stringify(entriesOf(form)), sessionStorage.getItem(keyOf(form))];
    const keep = () => {
      const typed = JSON.stringify(entriesOf(form));
      if (typed === untouched) sessionStorage.removeItem(keyOf(form));
      else if (form.ariaBusy !== "true") sessionStorage.setItem(keyOf(form), typed);
    };
    if (draft && draft !== untouched) {
      fill(form, JSON.parse(draft));
      offerToDiscard(form);
    }
    for (const type of ["input", "change"]) form.addEventListener(type, keep);
  }
});
