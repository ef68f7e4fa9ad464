// A key presses the visible control whose `data-key` names it, unless she is typing.

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const named = [...document.querySelectorAll("[data-key]")].filter((each) => each.dataset.key === event.key.toLowerCase());
  const control = named.find((each) => each.checkVisibility());
  if (!control || (event.key === "Enter" && event.target.matches("a, button"))) return;
  event.preventDefault();
  if (!event.repeat) control.click();
});
