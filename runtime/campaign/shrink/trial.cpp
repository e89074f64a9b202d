#include "runtime/campaign/shrink/trial.h"

#include "runtime/campaign/shrink/repair.h"
#include "runtime/run/judge.h"

namespace txsc::campaign::shrink {
namespace {

using Sight = run::Judge::Sight;

/// For a system that never stops talking.
constexpr int mostOutputsInRow = 16;
constexpr int mostClosingOutputs = 10'000;

class Trial : public run::Observer {
 public:
  Trial(connect::Wire& wire, run::Walk& walk, const run::Links& links, Renaming::First first, const Pace& pace,
        const Deadline& deadline)
      : walk_(walk), pace_(pace), deadline_(deadline), judge_(walk, wire, links, pace.timing), repair_(walk, first) {
    walk.addObserver(*this);
  }
  ~Trial() override { walk_.removeObserver(*this); }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  run::Outcome play(const Script& script) {
    for (const Cue& cue : script) {
      deadline_.check();
      walk_.tidy();
      const Sight sight = cue.isInput ? send(cue.action) : cue.action.isSilence() ? awaitSilence() : await(cue);
      if (sight == Sight::Refused) return judge_.takeFailure();
    }
    return linger() == Sight::Refused ? judge_.takeFailure() : run::Outcome();
  }

 private:
  void step(const run::Step& step) override {
    if (step.direction == run::Direction::Out && !step.action.isSilence()) unmatched_.push_back(step.action);
  }
  void keep(const run::Roots& roots) override {
    for (Action& output : unmatched_) roots.keep(output);
  }

  Sight look(Duration patience) {
    const Sight sight = judge_.look(std::min(patience, deadline_.check()));
    if (sight == Sight::Nothing) deadline_.check();
    return sight;
  }
  Sight observe(Duration patience) {
    const Sight sight = look(std::max(patience - pace_.timing.quiescence, Duration::zero()));
    return sight == Sight::Nothing ? judge_.observe() : sight;
  }

  /// An input that cannot be repaired is left out.
  Sight send(const Action& recorded) {
    for (int outputs = 0;; ++outputs) {
      const bool isPatient = outputs < mostOutputsInRow;
      std::optional<Action> input = repair_.fit(recorded);
      const bool waits =
          isPatient && (input ? walk_.engine().refusesWhileOwing(walk_.states(), *input, walk_.alphabet().outputs)
                              : walk_.owesOutput());
      if (!input && !waits) input = repair_.redraw(recorded);
      if (!input && !waits) return Sight::Nothing;
      const Sight sight = waits ? observe(pace_.answer) : judge_.send(*input, isPatient);
      if (sight == Sight::Refused || sight == Sight::Nothing) return sight;
    }
  }

  Sight await(const Cue& cue) {
    Sight sight = Sight::Nothing;
    if (unmatched_.empty() && walk_.owesOutput())
      sight = observe(pace_.answer);
    else if (unmatched_.empty() && walk_.engine().enablesAny(walk_.states(), walk_.alphabet().outputs))
      sight = look(std::min(2 * cue.delay + pace_.timing.ioTime, pace_.silence));
    if (unmatched_.empty()) return sight;
    repair_.compare(cue.action, unmatched_.front());
    unmatched_.pop_front();
    return sight;
  }

  Sight awaitSilence() {
    Sight sight = Sight::Output;
    for (int outputs = 0; sight == Sight::Output && outputs < mostOutputsInRow; ++outputs)
      sight = observe(walk_.owesOutput() ? pace_.answer : pace_.silence);
    return sight;
  }

  Sight linger() {
    const Clock::time_point end = Clock::now() + pace_.linger;
    Sight sight = Sight::Output;
    for (int outputs = 0; sight == Sight::Output; ++outputs) {
      unmatched_.clear();
      walk_.tidy();
      const Duration left = end - Clock::now();
      const bool isOwed = walk_.owesOutput();
      if (left <= Duration::zero() && outputs > (isOwed ? mostClosingOutputs : mostOutputsInRow)) break;
      sight = isOwed ? observe(pace_.answer) : look(std::max(left, Duration::zero()));
    }
    return sight;
  }

  run::Walk& walk_;
  const Pace& pace_;
  const Deadline& deadline_;
  run::Judge judge_;
  Repair repair_;
  std::deque<Action> unmatched_;  ///< outputs that came before their cues
};

}  // namespace

run::Outcome tryOn(connect::Wire& wire, run::Walk& walk, const run::Links& links, const Script& script,
                   Renaming::First first, const Pace& pace, const Deadline& deadline) {
  Trial trial(wire, walk, links, first, pace, deadline);
  return walk.conduct({.interrupted = deadline.interrupted}, [&] { return trial.play(script); });
}

}  // namespace txsc::campaign::shrink
