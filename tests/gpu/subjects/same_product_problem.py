"""A product that takes about a millisecond on an H100."""

import torch


class Model(torch.nn.Module):
    def forward(self, x):
        return x @ x


def get_inputs():
    return [torch.rand(3072, 3072)]


def get_init_inputs():
    return []
