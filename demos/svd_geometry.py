"""What does a matrix do to the unit circle? The SVD says: rotate, stretch, rotate."""

import numpy as np
from _demo import Demo

import linalg
from linalg.study.style import BLUE, GREY, RED, new_figure

demo = Demo(__doc__)
X = np.array([[3.0, 0], [4, 5]])
U, S, Vh = linalg.svd(X)
if np.linalg.det(Vh) < 0:  # flipping u₂ and v₂ together keeps X, and makes V a rotation without a mirror
    U, Vh = U * [1, -1], Vh * [[1], [-1]]


def angle(Q):
    return np.degrees(np.arctan2(Q[1, 0], Q[0, 0]))


print(f"X = {X.tolist()}")
print(f"1. V' turns the plane by {angle(Vh):.1f}°, which lays v₁ and v₂ on the axes.")
print(f"2. Σ stretches the axes by {S[0]:.3f} and {S[1]:.3f}.")
print(f"3. U turns the result by {angle(U):.1f}°{' after a mirroring' if np.linalg.det(U) < 0 else ''}.")
print(f"Together they differ from X by {linalg.norm(U * S @ Vh - X):.0e}. Areas grow by σ₁σ₂ = {S.prod():.3f}.")

t = np.linspace(0, 2 * np.pi, 200)
circle = np.array([np.cos(t), np.sin(t)])
stages = [
    ("The unit circle", np.eye(2), ("v₁", "v₂")),
    ("Rotate by Vᵀ", Vh, ("e₁", "e₂")),
    ("Stretch by Σ", S[:, None] * Vh, ("σ₁e₁", "σ₂e₂")),
    ("Rotate by U", U * S @ Vh, ("σ₁u₁", "σ₂u₂")),
]
figure, panels = new_figure(1, 4, size=(10, 2.9))
for axes, (title, M, names) in zip(panels, stages, strict=True):
    reach = 1.7 * linalg.norm(M, 2)
    axes.plot(*M @ circle, color=GREY)
    for tip, name, color, line in zip(Vh @ M.T, names, (BLUE, RED), ("-", "--"), strict=True):
        axes.plot([0, tip[0]], [0, tip[1]], line, color=color, marker="o", markevery=[1], markersize=4)
        axes.text(*tip * (1 + 0.27 * reach / linalg.norm(tip)), name, color=color, ha="center", va="center")
    axes.set(title=title, xlabel="x", ylabel="y", xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
demo.finish(figure)
