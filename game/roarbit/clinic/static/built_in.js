// "Check all" ticks the words that were found, and not the filter's own boxes.

document.getElementById("tick-all").onclick = () => {
  for (const box of document.querySelectorAll("#found [type=checkbox]:enabled")) box.checked = true;
};
