"""Training the networks that take a second look at mail. See CONTRIBUTING.md."""
