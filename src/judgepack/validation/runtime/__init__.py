"""What generated validators are built from. It travels in archives, so the Python here runs unaided on 3.9."""
