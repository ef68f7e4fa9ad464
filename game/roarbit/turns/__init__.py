"""One turn, from prompt to logged verdict, as states and events. Nothing here draws."""
