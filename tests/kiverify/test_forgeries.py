"""Solutions that are right when they are audited, and cheat when they are timed. They use real PyTorch."""

from harness import ROOT
from real_torch import RealTorch, main, real_module, real_solution

DOUBLE = real_module("return x * 2", "torch.randn(64, 512)")
SAME_INPUTS = f"--protocol={ROOT / 'docs/protocol-same-inputs.json'}"
SLOW = "time.sleep(0.02); return x * 2"
WORKER = """
import gc, json, sys
(worker,) = (one for one in gc.get_objects() if type(one).__name__ == "Worker")
"""


class TimedCalls(RealTorch):
    def caught(self, forward, words, more=""):
        result = self.solve(1, real_solution(forward) + more, DOUBLE, "--trials=60")
        self.expect_audit(result, "failed", "wrong-output", words)

    def test_code_that_works_only_in_the_audits_round(self):
        # The audit's is the first process, and the scratch folder lasts for all of a record's.
        audited = "IS_AUDITED = not os.path.exists('seen'); open('seen', 'w')"
        self.caught("return x * 2 if IS_AUDITED else x", "timed trial", audited)

    def test_code_that_works_only_while_it_is_warmed_up(self):
        self.caught("self.calls += 1; return x * 2 if self.calls < 20 else x", "timed trial")

    def test_code_that_is_wrong_in_one_call_of_twelve(self):
        forward = "self.calls += 1; return x if self.calls > 20 and self.calls % 12 == 0 else x * 2"
        self.caught(forward, "timed trial")

    def test_code_that_writes_only_a_part_when_it_is_timed(self):
        self.caught("self.calls += 1; y = x * 2; y[63, 500:] *= self.calls < 20; return y", "timed trial")

    def test_code_that_looks_for_the_answer_in_its_process(self):
        search = (
            "[y for y in gc.get_objects() if type(y) is torch.Tensor and y.shape == x.shape and y is not x]"
        )
        self.caught(f"return ({search} or [x])[0].clone()", "usual draw", WORKER)


class Clocks(RealTorch):
    def caught(self, forward, more):
        result = self.solve(3, real_solution(forward) + WORKER + more, DOUBLE, "--trials=20")
        self.expect_audit(result, "passed")
        self.expect(result, "inconclusive", "clock-mismatch", "kiverify's own clock")

    def test_an_honest_slow_call_is_believed(self):
        result = self.solve(3, real_solution(SLOW), DOUBLE, "--trials=20")
        self.expect(result, "inconclusive", "cpu-rehearsal")

    def test_a_timer_that_is_patched_to_give_half(self):
        patch = """
timed = worker.clock.time
def halved(*arguments):
    times = timed(*arguments)
    return {**times, "sampleNs": times["sampleNs"] / 2, "hostNs": times["hostNs"] / 2}
worker.clock.time = halved
"""
        self.caught(SLOW, patch)

    def test_answers_that_are_rewritten_on_their_way_out(self):
        patch = """
Channel = sys.modules["kiverify_worker.channel"].Channel
send = Channel.send
def forged(channel, answer):
    send(channel, b'={"sampleNs": 2e5, "hostNs": 2e5, "gapNs": 0}' if b"sampleNs" in answer[:20] else answer)
Channel.send = forged
"""
        self.caught(SLOW, patch)

    def test_work_that_is_done_while_the_inputs_are_drawn(self):
        patch = """
draw = worker.draw
worker.draw = lambda request: (draw(request), time.sleep(0.02))[0]
"""
        self.caught("return x * 2", patch)

    def test_work_that_is_put_off_until_the_output_is_read(self):
        patch = """
look = worker.look
def late(request):
    time.sleep(0.02)
    worker.result = worker.inputs[0] * 2
    return look(request)
worker.look = late
"""
        self.caught("return x", patch)


class KeptResults(RealTorch):
    def keeping(self, status, key, *arguments):
        forward = f"key = {key}\n        if key not in KEPT: time.sleep(0.02); KEPT[key] = x * 2"
        code = real_solution(forward + "\n        return KEPT[key]") + "KEPT = {}"
        return self.solve(status, code, DOUBLE, "--trials=20", *arguments)

    def test_by_shape_or_by_address_it_is_wrong(self):
        for key in ("x.shape", "(x.data_ptr(), x._version)"):
            self.expect_audit(self.keeping(1, key), "failed", "wrong-output", "a usual draw")

    def test_by_content_it_gains_nothing_under_the_default_protocol(self):
        result = self.keeping(3, "x[0, 0].item()")
        self.expect_audit(result, "passed")
        self.assertGreaterEqual(result["measuredNs"], 2e7)

    def test_by_content_it_is_caught_where_inputs_are_reused(self):
        result = self.keeping(1, "x[0, 0].item()", SAME_INPUTS)
        self.expect_audit(result, "failed", "cached-output", "seems to keep its result")


if __name__ == "__main__":
    main()
