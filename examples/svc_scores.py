"""Writes scores.csv for `kernbound certify --scores`, from a scikit-learn SVC."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

X, digits = load_digits(return_X_y=True)
y, gamma = digits % 2, 0.001
svc = SVC(kernel="rbf", gamma=gamma).fit(X, y)

alpha, b = svc.dual_coef_[0], svc.intercept_[0]
norm = np.sqrt(alpha @ rbf_kernel(svc.support_vectors_, gamma=gamma) @ alpha + b**2)
scores = svc.decision_function(X) / (norm * np.sqrt(1 + 1))  # sqrt(K(x, x) + 1), and K(x, x) = 1
np.savetxt("scores.csv", np.c_[y == svc.classes_[1], scores], fmt="%d,%.17g")
