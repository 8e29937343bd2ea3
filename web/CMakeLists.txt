# Builds the app's page.
