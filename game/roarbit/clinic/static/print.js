// Prints once every picture has arrived.

document.getElementById("print").onclick = async ({ detail }) => {
  if (detail > 1) return;
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  print();
};
