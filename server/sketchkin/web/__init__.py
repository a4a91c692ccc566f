"""The web app: routes and socket events over the store, the jobs and the features."""
