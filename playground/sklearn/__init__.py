"""The playground for scikit-learn users: its solver as an estimator, and their `SVC` as a solution.

This package needs the extra `sklearn`.
"""

try:
    from playground.sklearn.estimator import SVM
    from playground.sklearn.fitted_svc import from_svc
except ImportError as error:
    raise ImportError(
        "playground.sklearn needs scikit-learn 1.6 or later. Install it with: "
        'pip install "svm-playground[sklearn]"'
    ) from error

__all__ = ["SVM", "from_svc"]
