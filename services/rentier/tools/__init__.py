"""Programs that come with rentier: the load generator, the terminal client and the scenario runner. Private."""
