"""Results as text, tables, reports and files."""
