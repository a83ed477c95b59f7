"""The training loop of the factor models: when to stop, and what to keep."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Self

import numpy as np

from linalg import ConvergenceError
from recommender.data.ratings import Ratings
from recommender.metrics import rmse
from recommender.models.base import Epoch
from recommender.models.factor import FactorModel


@dataclass(eq=False)
class IterativeModel(FactorModel):
    """Training stops at the first of: a loss under `loss_below`, a relative change in it under `tolerance`,
    `epochs` epochs, or `patience` epochs with no gain on validation ratings.

    `loss_history_` holds each epoch's loss per rating, in standard units.
    """

    factors: int = 10
    epochs: int = 10
    _: KW_ONLY
    loss_below: float = 0.0
    tolerance: float = 0.0
    patience: int = 3
    seed: int = 0

    def fit(self, ratings: Ratings, validation: Ratings | None = None) -> Self:
        """With `validation`, stop early and go back to the epoch that predicted it best."""
        for _ in self.fit_steps(ratings, validation):
            pass
        return self

    def fit_steps(self, ratings: Ratings, validation: Ratings | None = None) -> Iterator[Epoch]:
        self._begin(ratings)
        return self._guarded(self._until_stopped(validation))

    def _epochs(self, rng: np.random.Generator) -> Iterator[float]:
        """Train for ever and yield each epoch's total loss. Replace the learned arrays; never overwrite them."""
        raise NotImplementedError

    def _until_stopped(self, validation: Ratings | None) -> Iterator[Epoch]:
        self.loss_history_ = np.empty(0)
        losses = self._epochs(np.random.default_rng(self.seed))
        best_error, best_number, best_state = np.inf, 0, {}
        for number in range(1, self.epochs + 1):
            with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below, in words
                loss = next(losses) / len(self.ratings)
            previous = self.loss_history_[-1] if number > 1 else np.inf
            self.loss_history_ = np.append(self.loss_history_, loss)
            self._check_divergence(Epoch(number, self.epochs, loss))
            error = None if validation is None else rmse(validation.values, self.predict_for(validation))
            if error is not None and error < best_error:
                best_error, best_number, best_state = error, number, self.learned()
            yield Epoch(number, self.epochs, loss, error)
            stale = validation is not None and number - best_number >= self.patience
            if stale or loss < self.loss_below or abs(previous - loss) < self.tolerance * loss:
                break
        vars(self).update(best_state, loss_history_=self.loss_history_)

    def _check_divergence(self, epoch: Epoch) -> None:
        useless = float(np.mean(self._Z.values**2)) + 1  # more than the loss of predicting 0 everywhere
        if not epoch.loss < 100 * useless or epoch.loss > max(useless, 2 * self.loss_history_.min()):
            name = type(self).__name__
            raise ConvergenceError(f"{name} diverged in epoch {epoch.number}; use a lower learning_rate", epoch)
