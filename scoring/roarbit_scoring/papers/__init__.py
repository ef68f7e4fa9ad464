"""The two published methods that Roarbit's own is measured against. Each gives a regression its inputs."""
