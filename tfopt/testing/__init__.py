"""FileCheck, lit and the tools around them."""
