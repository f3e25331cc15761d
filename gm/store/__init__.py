"""What the service remembers: tables, transactions and migrations."""
