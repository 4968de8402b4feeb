"""One file a lesson, with each step's words above its picture. NAME.md has its formulas in full."""
