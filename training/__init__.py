"""Makes the weights of the estimate, from games that the project plays against itself."""
