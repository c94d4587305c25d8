"""The count job. ``job`` holds the plan; each other module is named for what comes out of it."""
