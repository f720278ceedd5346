"""Month-end: the figures for payroll, closing, and arrears."""
