// Shows what the plan would ask, each time that the form changes.

const asked = document.getElementById("asked");
const form = asked.closest("form");
let latest = 0;

form.addEventListener("change", async () => {
  const mine = ++latest;
  const answer = await fetch(asked.dataset.from, { method: "POST", body: new FormData(form) }).catch(() => null);
  const html = answer?.ok ? await answer.text() : "";
  if (mine === latest) asked.innerHTML = html;
});
