"""The masked search: from any state to any goal, with only the chosen moves."""
