"""Data and work coming in, being saved, and being kept safe."""
