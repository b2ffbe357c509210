"""The gradebook: terms, subjects, marks, and the grades that follow from them."""
