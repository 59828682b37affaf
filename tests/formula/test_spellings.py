"""Each way of printing a kernel gives scikit-learn's value."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import pairwise

from playground.formula import typed_kernel
from playground.scene.settings import Settings
from playground.scene.specs.kernels import KERNELS

X, Z = np.split(np.random.default_rng(0).uniform(0.1, 2, (25, 2)), [20])

QUADRATIC = r"""
(1 + x^T z)^2
(1 + xᵀz)^2
(x·y + 1)^2
(x·x' + 1)^2
(x⋅x′ + 1)²
K(x,z) = (x·z+1)^2
κ(x; z) := (x • z + 1)².
(<x,z>+1)**2
(⟨x, x’⟩ + 1)²
(⟨x|z⟩ + 1)²
(xTz + 1)^2
(x⊤z + 1)^2
(x^t z + 1)^2
(x^T x' + 1)^2
(xi·xj + 1)^2
(𝐱ᵢᵀ𝐱ⱼ + 1)²
k(x_n, x_m) = (x_n^T x_m + 1)^2
(x_i·x + 1)^2
(x^T_i x_j + 1)^2
((x^{(i)})^T x^{(j)} + 1)^2
(x^{(i)T} x^{(j)} + 1)^2
(a^T b + 1)^2
K(s, w) = (s·w + 1)^2
(x·z + c)^d with c = 1 and d = 2
(x·z + 1)(x·z + 1)
(x·z + 1)^2 (6.12)
(x·z + 1)^2, (3)
(x·z + 1)². (A.3)
(x·z + c)^d    (2.3b) where c = 1, d = 2
(x·z + 1)^2 (6–12)
(x·z + 1)^2 ( 6.12 )
(x·z + 1)^2 [6.12]
(x·z + 1)^2 [3]
(x·z + 1)^2 (Eq. 6.12)
(x·z + 1)^2 Equation (6.12′)
(x·z + 1)^2 ----- (1)
(x·z + 1)^2…(ii)
(x·z + 1)^2 (*)
(b) k(x, z) = (x·z + 1)²
(7.1) k(x, z) = (x·z + 1)²
\begin{equation} (x^T z + 1)^2 \tag{6.12} \label{eq:square} \end{equation}
(x·z + 1)^2 \qquad \text{Eq}. (4)
c = 1; d = 2; K(x, z) = (x·z + c)^d
(x·z + θ_0)^p (θ₀ = 1, p = 2)
(s + 1)², s = x·z
(xᵀIz + 1)²
1 + 2x·z + (x·z)²
(1 + x1z1 + x2z2)^2
(1 + x₁y₁ + x₂y₂)²
(1 + x_1x'_1 + x_2x_2')^2
(1 + x_{i1}x_{j1} + x_{i,2}x_{j,2})^2
1 + 2x₁z₁ + 2x₂z₂ + x₁²z₁² + x^2_2z^2_2 + √2x₁x₂ √2z₁z₂
$K(\mathbf{x}, \mathbf{z}) = \left(\mathbf{x}^\top\mathbf{z} + 1\right)^{2}$
\[ \kappa({\bf x}, {\bf z}) = \big({\bf x}^{\rm T}{\bf z} + 1\big)^2 \]
(\boldsymbol{x}^{\mathsf{T}}\,\boldsymbol{x}^\prime + 1)^2
(\langle \vec{x}, \vec{y} \rangle + 1)^2
(\sum_{i=1}^{n} x_i z_i + 1)^2
\sum_i \sum_j x_i x_j z_i z_j + 2\sum_k x_k z_k + 1
(x'*z + 1)^2;
(x.'*y + 1).^2
(x'z + 1)^2
@(u,v) (u*v' + 1).^2
(gamma*u'*v + coef0)^degree, gamma=1, coef0=1, degree=2
(x(1)*z(1) + x(2)*z(2) + 1)^2
(t(x) %*% z + 1)^2
(sum(x * z) + 1)^2
(x[1]*z[1] + x[2]*z[2] + 1)^2
(x[0]*z[0] + x[1]*z[1] + 1)**2
kernel = lambda X, Y: (X @ Y.T + 1) ** 2
def my_kernel(x1, x2): return (np.dot(x1, x2) + 1) ** 2
np.power(x.T.dot(z) + 1, 2)
(1 + x.dot(z)**1)**2
(x.transpose() @ z + 1)**2
(\underline{x}^{\prime\top} \underline{x} + 1)^2
np.square(np.inner(x, y) + 1)
"""
GAUSSIAN = r"""
exp(-0.5 ‖x − z‖²)
exp{−½∥x − x′∥²}
Exp[-1/2 ||x-y||^2]
exp(-1/2‖x-z‖₂²)
exp(-|u-v|^2/2)
e^(-(x-z)ᵀ(x-z)/2)
exp(-(‖x - z‖/√2)^2)
exp(-‖x-y‖^2/(2*sigma^2)), sigma = 1
exp(-γ‖x - z‖²) where γ = 1/2
exp(−‖x − x′‖²/2σ²)
exp(−‖x − x′‖²/2σ²), σ > 0
exp(−‖x − x′‖²/2σ²), σ = 1   (6.23)
exp(−2‖x − x′‖²/2σ²), σ² = 2
exp(−‖x − x′‖²/σ²) with σ^2 = 2
exp(−‖x − x′‖²/2σ²), 2σ² = 2
exp(-1/2σ² ‖x - z‖²), σ = 1
exp(-5γ‖x - z‖²), γ = 10^-1
exp(-5·10^-1‖x - z‖²)
exp(-γ‖x - z‖²), γ = 5 x 10^-1
exp(-γ‖x - z‖²), gamma = 5×10⁻¹
exp(-γ‖x - z‖²), γ = 1/2σ², σ = 1
exp(-γ‖x - z‖²) (γ = 0.5)
exp(-γ‖x - z‖²/2)
gamma = 0.5; np.exp(-gamma * norm(x - z)**2)
σ_f² exp(-r²/2ℓ²), r = ‖x - z‖, ℓ = 1, σ_f² = 1
exp(-½(x - z)ᵀΣ⁻¹(x - z)), Σ = I
\exp(-\|x-z\|^2 / 2 \sigma^{2}) \quad \sigma^{2} = 1
\exp(-(x-z)^\top \Sigma^{-1} (x-z)), \text{ where } \Sigma = \operatorname{diag}(2, 2)
exp(-(x·x - 2x·z + z·z)/2)
k(\mathbf{x}_i, \mathbf{x}_j) = \exp\left(-\frac{\|\mathbf{x}_i - \mathbf{x}_j\|_2^2}{2}\right)
K_{\text{rbf}}(\vec x, \vec{x}^{\prime}) = \mathrm{e}^{-\frac12 \lVert \vec x - \vec x' \rVert^2_2}
\operatorname{exp}\left\{ -\tfrac{1}{2\sigma^2} \left\| x - z \right\|^2 \right\}, \quad \sigma = 1
np.exp(-np.linalg.norm(x-z)**2 / 2)
math.exp(-0.5 * np.sum((x - y)**2))
np.exp(-np.sum((X - Y)**2, axis=-1) / 2)
np.exp(-((x - y)**2).sum() / 2)
k = @(x1,x2) exp(-sum((x1-x2).^2)/2);
exp(-(x-x')'*(x-x')/2)
K(x1, x2) = exp(-norm(x1-x2)^2/2)
"""
MANHATTAN = r"""
exp(-‖x - z‖₁)
\exp(-\|x - z\|_{1})
exp(-norm(x - z, 1))
np.exp(-np.linalg.norm(x - z, ord=1))
np.exp(-np.sum(np.abs(x - z)))
exp(-Σᵢ |xᵢ - zᵢ|)
e^-|x1-z1| e^-|x2-z2|
"""
WITH_A_MATRIX = r"""
xᵀMz, M = [[2, -1], [0.5, 3]]
xᵀMz, M = [2 -1; 0.5 3]
xᵀMz M = [2 −1 0.5 3]
xᵀMz, M = [2 -1 \\ 0.5 3]
xᵀAᵀBz, A = [0 1; 1 0], B = [0.5 3; 2 -1]
x'*M*z with M = [2, -1; 1/2, 3]
x^T A z, A = ((2, -1), (0.5, 3))
xTMz, M = {{2, -1}, {0.5, 3}}
x·Mz, M = (2 −1; ½ 3)
<x, Mz>, M = [[ 2.  -1. ] [ 0.5  3. ]]
xᵀ[2 -1; 0.5 3]z
xᵀMx', M = [a -1; 0.5 b], a = 2, b = 3
zᵀMᵀx, M = [2 -1; 0.5 3]
(Mx)·z, M = [2 0.5; -1 3]
xᵀ(M + 2I)z, M = [0 -1; 0.5 1]
xᵀM⁻¹z, M⁻¹ = [2 -1; 0.5 3]
6.5 x @ inv(M) @ z, M = [3 1; -0.5 2]
M = np.array([[2, -1], [0.5, 3]]); X @ M @ Y.T
np.dot(x, np.dot(M, z)), M = [[2, -1], [0.5, 3]]
t(x) %*% M %*% z, M = matrix(c(2, 0.5, -1, 3), nrow = 2)
t(x) %*% M %*% z, M = matrix(c(2, -1, 0.5, 3), 2, byrow = TRUE)
\mathbf{x}^\top \mathbf{M} \mathbf{z}, M = \begin{pmatrix} 2 & -1 \\ \frac12 & 3\end{pmatrix}
x^T \left[\begin{array}{cc} 2 & -1 \\ 0.5 & 3 \\ \end{array}\right] z
"""


def each(lines, expected):
    return [pytest.param(text, expected, id=text) for text in lines.strip().splitlines()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *each(QUADRATIC, pairwise.polynomial_kernel(X, Z, 2, 1, 1)),
        *each(GAUSSIAN, pairwise.rbf_kernel(X, Z, 0.5)),
        *each(WITH_A_MATRIX, X @ [[2, -1], [0.5, 3]] @ Z.T),
        *each("x·z * (2)\nx·z (2 + 0)\nx·z/(0.5)\nx·z sqrt (4)\n(2)x·z", 2 * X @ Z.T),
        *each("x·z sin(1)\nx·z \\sin (1) (4.2)", np.sin(1) * X @ Z.T),
        *each("(x·z/4)²³", (X @ Z.T / 4) ** 23),
        *each("+".join(["x·z"] * 120) + "\n120x·z" + "*1" * 200, 120 * X @ Z.T),
        *each(MANHATTAN, pairwise.laplacian_kernel(X, Z, 1)),
        *each("x·z/(‖x‖‖z‖)\nx·z/(||x||||z||)\n(x/|x|)·(z/|z|)", pairwise.cosine_similarity(X, Z)),
        *each(r"\tanh(a \langle x, z\rangle + r), a=2, r=-1", pairwise.sigmoid_kernel(X, Z, 2, -1)),
        *each("(x·z + 1)¹⁰", pairwise.polynomial_kernel(X, Z, 10, 1, 1)),
        *each("(1 + ‖x - z‖²)⁻¹", 1 / (1 + pairwise.euclidean_distances(X, Z) ** 2)),
        *each("np.minimum(x, z).sum()", np.minimum(X[:, None], Z).sum(axis=2)),
        *each("cos²(x1 - z1)", np.cos(X[:, :1] - Z[:, 0]) ** 2),
        *each("|x1||z1|\n||x1||*|z1|\nx1·z1", X[:, :1] * Z[:, 0]),
        *each("x·z + x₁z₂", X @ Z.T + X[:, :1] * Z[:, 1]),
    ],
)
def test_a_formula_means_what_it_says(text, expected):
    assert typed_kernel(text)(X, Z) == approx(expected)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("gamma", [1, 0.25, 1e-5])
def test_the_way_that_the_page_writes_a_kernel_can_be_typed(name, gamma):
    settings = Settings(name, degree=4, gamma=gamma, coef0=2.5, rbf_gamma=gamma)
    typed = typed_kernel(settings.kernel_formula())
    assert typed(X, Z) == approx(settings.kernel_function()(X, Z))


def test_formulas_in_saved_scenes_keep_the_values_that_release_1_0_gave():
    x, z = np.array([[1, 2], [0.3, 0.7], [-1.1, 0.4]]), np.array([[3, 0.5], [-0.6, 1.3], [3, 0.5]])
    released = json.loads((Path(__file__).parent / "released_values.json").read_text("utf-8"))
    assert len(released) > 100
    del released["z1²³"]  # it gave the eighth power, which was wrong
    for text, values in released.items():
        assert np.diag(typed_kernel(text)(x, z)) == approx(values, 1e-10, nan_ok=True), text
