"""Views of black-and-white images, and of the perceptron that learns from them."""
