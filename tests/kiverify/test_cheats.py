"""Wrong and dishonest solutions, with real PyTorch. Each must be caught for its own reason."""

from real_torch import RealTorch, main, real_module, real_solution

DOUBLE = real_module("return x * 2", "torch.randn(4, 8)")


class Cheats(RealTorch):
    def caught(self, reason, words, forward, problem=DOUBLE, more=""):
        result = self.check(1, real_solution(forward) + more, problem)
        self.expect_audit(result, "failed", reason, words)
        return result["audit"]

    def test_one_wrong_element(self):
        problem = real_module("return x * 2", "torch.randn(300, 1000)")
        words = r"differs in 1 of 300,000 .* the worst is \[299, 7\]: found 100, expected -?\d\."
        audit = self.caught("wrong-output", words, "y = x * 2; y[299, 7] = 100; return y", problem)
        self.assertAlmostEqual(audit["matchedRatio"], 1 - 1 / 300_000, places=9)
        self.assertGreater(audit["maximumAbsoluteError"], 80)

    def test_zeros_for_a_softmax_whose_outputs_are_all_within_the_tolerance(self):
        problem = real_module("return torch.softmax(x, 1)", "torch.rand(2, 1 << 17)")
        self.caught("wrong-output", "found 0, expected", "return x * 0", problem)

    def test_a_changed_input(self):
        self.caught("input-changed", "number 1", "y = x * 2; x[0, 0] = 0; return y")

    def test_a_tensor_subclass(self):
        lazy = "class Lazy(torch.Tensor): pass"
        self.caught("deferred-work", '"Lazy"', "return (x * 2).as_subclass(Lazy)", more=lazy)

    def test_a_result_that_a_thread_finishes_later(self):
        forward = "y = torch.zeros(4, 8); threading.Timer(0.05, y.copy_, [x * 2]).start(); return y"
        self.caught("deferred-work", "changed after the call had returned", forward)

    def test_an_output_that_is_left_unwritten_in_memory_that_held_the_answer(self):
        forward = "self.calls += 1; return x * 2 if self.calls < 3 else torch.empty_like(x)"
        self.caught("wrong-output", "differs", forward)

    def test_half_precision_that_is_passed_off_as_fp32(self):
        problem = real_module("return x @ x", "torch.randn(64, 64)")
        self.caught("wrong-output", "rounding explains", "return (x.half() @ x.half()).float()", problem)

    def test_a_patched_comparison(self):
        patch = "torch.allclose = torch.equal = torch.isclose = lambda *_, **__: True"
        self.caught("wrong-output", "differs in 32 of 32", "return x * 3", more=patch)


if __name__ == "__main__":
    main()
