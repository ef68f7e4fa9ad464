"""What the child and the grown-up see and hear. A `Window` runs the `Shell`, which shows one scene."""
