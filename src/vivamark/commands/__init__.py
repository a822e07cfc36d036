"""The subcommands of `vivamark`, a module each, and what they share."""
