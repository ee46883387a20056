"""Build-order cases for Brood War: concepts, recall and generalize methods, after Weber and Mateas."""
