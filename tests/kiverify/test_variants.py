"""The audit passes every honest variant of a few problems of our own, and fails every wrong one."""

from real_torch import main, real_module
from variants import VariantsTest

PROBLEMS = {
    "product": real_module("return x @ x.T.flip(0)", "torch.randn(32, 512)"),
    "softmax": real_module("return torch.softmax(x, 1)", "torch.rand(128, 16)"),
    "norm": real_module("return torch.nn.functional.layer_norm(x, [512]).cumsum(1)", "torch.rand(8, 512)"),
    "convolution": real_module(
        "return torch.nn.functional.gelu(torch.conv2d(x, x[..., :3, :3] - 0.5))", "torch.rand(4, 16, 12, 12)"
    ),
}


class OurProblems(VariantsTest):
    def test_each_variant_gets_its_status(self):
        problems = self.runnable({name: [text] for name, text in PROBLEMS.items()})
        counts = self.audit_variants(problems, seed=1)
        self.assertEqual(counts, {("honest", "passed"): 16, ("wrong", "failed"): 28})


if __name__ == "__main__":
    main()
