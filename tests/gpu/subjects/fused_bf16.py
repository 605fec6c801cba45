"""Its intermediate values stay in fp32, as in a fused kernel, so it is more exact than its reference."""

import torch


class ModelNew(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.up = torch.nn.Parameter(torch.randn(256, 1024))
        self.down = torch.nn.Parameter(torch.randn(1024, 256))

    def forward(self, x):
        return (torch.sin(x.float() @ self.up.float()) @ self.down.float() + x).to(x.dtype)
