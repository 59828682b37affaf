"""The Perceptron tab."""
