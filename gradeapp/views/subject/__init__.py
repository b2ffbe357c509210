"""What the Ranks and Cohort views share about one subject: its set-up, rule, explanation and review."""
