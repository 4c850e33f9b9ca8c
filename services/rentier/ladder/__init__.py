"""The ladder service: takes submissions, draws matches for the runners, and rates the results. See docs/ladders.md."""
