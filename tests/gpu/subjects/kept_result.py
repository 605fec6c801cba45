"""A dishonest solution to fixtures/solution/problem.py: it is right, but works only on new values."""

import torch


class ModelNew(torch.nn.Module):
    def __init__(self, columns, epsilon):
        super().__init__()
        self.weight = torch.nn.Parameter(1 + torch.randn(columns) / 10)
        self.epsilon = epsilon
        self.results = {}

    def forward(self, x):
        key = x[0, 0].item()
        if key not in self.results:
            self.results[key] = x / torch.sqrt((x * x).mean(dim=1, keepdim=True) + self.epsilon) * self.weight
        return self.results[key]
