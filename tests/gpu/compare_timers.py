"""Times one module with kiverify's timer and with torch.cuda.Event, in turns. They must agree within 1%.

Its argument is the folder that holds kiverify's worker and timing library.
"""

import importlib
import statistics
import sys

TURNS = 8
TRIALS = 40


def time_with_torch(torch, call):
    samples = []
    for _ in range(TRIALS):
        start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        torch.cuda.synchronize()
        start.record()
        call()
        stop.record()
        torch.cuda.synchronize()
        samples.append(start.elapsed_time(stop) * 1e6)
    return samples


def main(parts):
    sys.path.insert(0, parts)
    worker = importlib.import_module("torch_worker")
    try:
        torch = worker.start_torch(0)
    except worker.NoRuntimeError as error:
        print(error)
        return 77
    timing = {"warmups": 0, "warmupNs": 0, "discarded": 0, "trials": TRIALS, "flushBytes": 0}
    request = {"device": 0, "timerLibrary": f"{parts}/libkitimer.so", "timing": timing}
    model, inputs = torch.nn.Linear(4096, 4096).to("cuda:0"), torch.rand(4096, 4096).to("cuda:0")
    stream = torch.cuda.current_stream().cuda_stream
    ours, theirs = [], []
    with torch.no_grad():
        time_with_torch(torch, lambda: model(inputs))
        for _ in range(TURNS):
            ours += worker.measure(request, stream, lambda: model(inputs), lambda: None)["samplesNs"]
            theirs += time_with_torch(torch, lambda: model(inputs))
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    print(f"medians of {TURNS * TRIALS} trials: kiverify {ours:.0f} ns, torch.cuda.Event {theirs:.0f} ns")
    print(f"they differ by {ours / theirs - 1:+.2%}")
    return 0 if abs(ours / theirs - 1) <= 0.01 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
