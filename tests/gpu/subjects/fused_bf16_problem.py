"""Two linear layers and a residual. In bf16 the reference rounds after every step."""

import torch


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.up = torch.nn.Parameter(torch.randn(256, 1024))
        self.down = torch.nn.Parameter(torch.randn(1024, 256))

    def forward(self, x):
        return torch.sin(x @ self.up) @ self.down + x


def get_inputs():
    return [torch.randn(64, 256)]


def get_init_inputs():
    return []
