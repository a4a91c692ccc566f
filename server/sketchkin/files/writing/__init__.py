"""One module a format. Import only the one you need: some libraries load slowly."""
