"""The app: requests and replies in `api`, carried by `server` or, on the site, by `browser`."""
