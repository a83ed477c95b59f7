"""How do Jacobi's rotations drain a matrix into its diagonal?"""

import numpy as np
from _demo import Demo
from matplotlib.animation import FuncAnimation
from matplotlib.colors import LogNorm

import linalg
from linalg.study.style import new_figure

demo = Demo(__doc__)
n, floor = 8, 1e-16
M = np.random.default_rng(2).standard_normal((n, n))
steps = list(linalg.jacobi_steps(M + M.T))
ends = {step.sweep: index for index, step in enumerate(steps)}
off = np.array([linalg.norm(step.A - np.diag(step.A.diagonal())) for step in steps])

print("sweep   off the diagonal   whole matrix")
for sweep, index in ends.items():
    print(f"{sweep:5}{off[index]:19.1e}{linalg.norm(steps[index].A):15.6f}")
print("\nRotations keep the size of the whole and move it onto the diagonal.")
print("Zeros fill in again, but smaller; near the end each sweep about squares what is left.")


def heat_map(axes, step):
    axes.set(xlabel="column", ylabel="row", xticks=[0, n - 1], yticks=[0, n - 1])
    return axes.imshow(np.maximum(abs(step.A), floor), norm=LogNorm(floor, 10))


figure, grid = new_figure(2, 3, size=(9.2, 5.4))
*maps, curve = grid.flat
for axes, sweep in zip(maps, [0, 2, 3, 4, max(ends)], strict=True):
    image = heat_map(axes, steps[ends[sweep]])
    axes.set_title(f"After sweep {sweep}" if sweep else "As given")
figure.colorbar(image, ax=grid, label="size of entry", shrink=0.8)
curve.semilogy(np.maximum(off, floor), "o-", markevery=list(ends.values()), markersize=4)
curve.set(xlabel="round (dots end sweeps)", ylabel="off(A)", title="What is left")

film, screen = new_figure(size=(4.8, 4))
picture = heat_map(screen, steps[0])
film.colorbar(picture, label="size of entry")


def draw(index):
    picture.set_data(np.maximum(abs(steps[index].A), floor))
    screen.set_title(f"Sweep {steps[index].sweep}, round {index}")


frames = [*range(n - 1), *list(ends.values())[1:]]  # every round of the first sweep, then a sweep at a time
demo.finish(figure, FuncAnimation(film, draw, frames, interval=700))
