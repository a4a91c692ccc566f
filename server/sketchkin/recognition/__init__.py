"""Reading ink: built-in shapes, taught symbols, and the relations between a drawing's parts."""
