"""What a lesson can ask the simulator, and how an answer is marked. No Qt, so the command line marks too."""
