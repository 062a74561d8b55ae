"""Personal names: the language model, name lists, context and the rest of the text."""
