"""From runs to results: read-outs, sweeps and intervals."""
