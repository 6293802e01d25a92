"""What every layer needs: errors, records, packaged files, atomic output, versions, the cache and workers."""
