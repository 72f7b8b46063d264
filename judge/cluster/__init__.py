"""The same jobs on Dask distributed. Dask schedules them, and runs a lost worker's jobs again."""
