"""A linear SVM over hashed features."""

import warnings

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from ....treebanks.support.extras import require
from ...data.vocabulary import Vocabulary
from .settings import MaltSettings
from .templates import Hashes

_NEVER = -1000  # the bias of a class that training did not have


def feature_vocabulary(hashes: Hashes, min_count: int) -> Vocabulary:
    distinct, counts = np.unique(hashes, return_counts=True)
    common = distinct[counts >= min(min_count, counts.max())]
    return Vocabulary([f"{number:x}" for number in common.tolist()])


class Classifier(nn.Module):
    """The weights of each known feature, after a row of zeros for all others."""

    def __init__(self, features: Vocabulary, classes: int) -> None:
        super().__init__()
        self._index = pd.Index(np.array([int(item, 16) for item in features.items], np.uint64))
        self.weights = nn.Parameter(torch.zeros(1 + len(features), classes), requires_grad=False)
        self.bias = nn.Parameter(torch.zeros(classes), requires_grad=False)

    def _rows(self, hashes: Hashes) -> NDArray[np.intp]:
        return self._index.get_indexer(pd.Index(hashes.ravel())).reshape(hashes.shape) + 1

    def fit(self, hashes: Hashes, answers: NDArray[np.int64], settings: MaltSettings) -> None:
        svm = require("sklearn.svm", "parsers")
        sparse = require("scipy.sparse", "parsers")
        classes = np.unique(answers).tolist()
        self.bias[:] = _NEVER
        self.bias[classes] = 0
        if len(classes) < 2:
            return
        rows = self._rows(hashes)
        starts = np.concatenate([[0], (rows > 0).sum(1).cumsum()]).astype(np.int32)
        shape = (len(rows), len(self.weights))
        matrix = sparse.csr_array((np.ones(starts[-1]), rows[rows > 0].astype(np.int32), starts), shape)
        model = svm.LinearSVC(
            C=settings.cost, multi_class="crammer_singer", tol=0.1, fit_intercept=False, random_state=settings.seed
        )
        with warnings.catch_warnings(action="ignore"):  # on a few sentences, that there are many classes
            weights = torch.from_numpy(model.fit(matrix, answers).coef_).float().T
        # Two classes share one row of weights, which is the second's margin. Model files hold halves.
        self.weights[:, classes[-weights.shape[1] :]] = weights.half().float()

    def forward(self, hashes: Hashes) -> Tensor:
        rows = torch.as_tensor(self._rows(hashes), device=self.weights.device)
        return (embedding_bag(rows, self.weights, mode="sum") + self.bias).cpu()
