// Prints once every picture has arrived. A page that is only there to be printed does so by itself.

const button = document.getElementById("print");

button.onclick = async ({ detail }) => {
  if (detail > 1) return;
  await Promise.allSettled([document.fonts.ready, ...[...document.images].map((image) => image.decode())]);
  print();
};

if ("atOnce" in button.dataset) button.click();
