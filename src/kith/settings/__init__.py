"""Settings are declared once. The Settings page, `kith config` and the reference follow."""
