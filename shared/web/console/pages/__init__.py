"""The console's pages. A module adds its own by having a blueprint called `routes`."""
