"""The results folder: sheets, marks and pages."""
