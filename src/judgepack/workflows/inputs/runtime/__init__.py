"""What runs beside the setter's Python checks and constructors, in their confined process."""
