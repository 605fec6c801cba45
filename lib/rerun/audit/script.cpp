#include "rerun/audit/script.h"

#include <random>

namespace ki {

Script auditScript(uint64_t seed) {
  std::mt19937_64 engine(seed);
  const BlockView sampled{.phase = engine()};
  Script script;
  const auto add = [&](std::string name, double width) {
    // A result that is kept for an address shows in the same buffers, and a kept address in new ones.
    const auto buffers =
        script.steps.size() % 2 == 0 ? DrawRequest::Buffers::same : DrawRequest::Buffers::other;
    const DrawRequest draw{.seed = nextSeed(engine), .buffers = buffers, .poisons = true, .width = width};
    script.steps.push_back({std::move(name), draw, nextSeed(engine), sampled});
  };
  while (script.steps.size() < kRepeatedStep) add("a usual draw", 0);
  script.steps.back().view = {BlockView::kAll};
  script.steps.push_back(script.steps.front());
  for (int count = 0; count < 4; ++count) add("a wide draw", 1);
  add("an extreme draw (a wide one times 0.001)", 0.001);
  add("an extreme draw (a wide one times 100)", 100);
  return script;
}

std::vector<Capture> readOutputs(Session& session, const Step& step,
                                 const std::shared_ptr<const File>& file) {
  const std::vector<HeldTensor> held = session.look().outputs;
  const size_t count = std::min(held.size(), step.mostOutputs);
  std::vector<Capture> outputs =
      capture(session, Side::outputs, std::span(held).first(count), *step.view, file);
  // One that is not read shows that there are too many.
  if (count < held.size()) outputs.push_back({{held[count].spec}});
  return outputs;
}

Session& Player::session() {
  if (session_ && !session_->failure()) return *session_;
  session_.reset();
  Session& session = session_.emplace(supervisor_.open(program_));
  for (int call = 0; call < manner_.openingCalls && !session.failure(); ++call) {
    session.call({.keeps = true, .seed = kOpeningSeed});
  }
  // A worker learns the sizes of the outputs, which it is to poison, when it looks at them.
  if (manner_.isWatchful) session.look(2);
  if (!manner_.dtype.empty()) session.cast(manner_.dtype);
  return session;
}

Expected<WatchedCall> Player::play(const Step& step) {
  if (step.isFresh) stop();
  Session& worker = session();
  const bool watches = manner_.isWatchful && step.view;
  WatchedCall call;
  worker.draw(step.draw);
  if (program_.isPosedByReference) worker.blameReference();
  if (watches) call.inputs = capture(worker, Side::inputs, worker.look().inputs, *step.view);
  worker.call({.keeps = true, .seed = step.seed});
  if (step.view && !worker.failure()) {
    if (!file_) file_ = newCaptureFile();
    call.outputs = readOutputs(worker, step, file_);
  }
  if (watches && call.outputs.size() <= step.mostOutputs) lookAgain(worker, call, 0.25);
  if (worker.failure()) return tl::unexpected(*worker.failure());
  return call;
}

}  // namespace ki
