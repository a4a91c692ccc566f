"""Long work, done by a worker process through a Huey queue."""
