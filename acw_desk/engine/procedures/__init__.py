"""What a rule set's procedures are written with: questions, forms, plots and the `Play` that they hold."""
