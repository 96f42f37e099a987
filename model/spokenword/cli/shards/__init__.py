"""A sweep as Snakemake jobs: `spec` reads it, `launch` starts the workflow, and `job` is a job."""
