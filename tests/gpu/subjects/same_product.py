"""The same work as its reference's."""

import torch


class ModelNew(torch.nn.Module):
    def forward(self, x):
        return x @ x
