"""The Scenario dock of Design, and the new-scenario page."""
