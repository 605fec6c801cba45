"""A recurrent network, for which cuDNN uses streams of its own. subjects.py sets the three names below."""

import torch

CELL, LAYERS, SHAPE = "LSTM", 2, (1, 1, 1)


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.network = getattr(torch.nn, CELL)(SHAPE[2], 256, LAYERS, batch_first=True, bidirectional=True)

    def forward(self, x):
        return self.network(x)[0]


def get_inputs():
    return [torch.rand(*SHAPE)]


def get_init_inputs():
    return []
