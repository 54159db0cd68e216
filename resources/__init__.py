"""Icons, help pages and report templates."""
