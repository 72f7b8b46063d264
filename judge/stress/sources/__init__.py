"""Where cases come from: a generator module, a script that takes a seed, or a shape."""
