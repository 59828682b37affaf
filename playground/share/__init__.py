"""What leaves the app: tables, scripts, sheets and pages."""
