"""Matrix products for comparing the timers. subjects.py sets the two names below.

The input is constant, because a card draws more power for random values, and then lowers its clock.
"""

import torch

SIDE, PRODUCTS = 1, 1


class Model(torch.nn.Module):
    def forward(self, x):
        for _ in range(PRODUCTS):
            product = torch.mm(x, x)
        return product


def get_inputs():
    return [torch.full((SIDE, SIDE), 1.0)]


def get_init_inputs():
    return []
