"""Sets of labelled clips, cut from speakers that the network never heard. docs/accuracy.md describes them."""
