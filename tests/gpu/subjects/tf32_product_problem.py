"""A long product of positive numbers, in which the errors of rounded inputs average out."""

import torch


class Model(torch.nn.Module):
    def forward(self, left, right):
        return left @ right


def get_inputs():
    return [torch.rand(256, 8192), torch.rand(8192, 256)]


def get_init_inputs():
    return []
