"""How strong a problem's tests are. Weak ones are reported, and fail nothing."""
