#include "runtime/campaign/shrink/repair.h"

#include "runtime/campaign/evidence.h"

namespace txsc::campaign::shrink {
namespace {

constexpr int mostDraws = 6;
/// For a model that owes outputs without end.
constexpr int mostOwedOutputs = 64;

class Rehearser {
 public:
  Rehearser(run::Walk& walk, Renaming::First first)
      : walk_(walk), repair_(walk, first), rooted_(walk, [this](const auto& roots) { keep(roots, result_.script); }) {}

  void play(const Cue& cue) {
    if (cue.isInput) return playInput(cue);
    for (int owed = 0; cue.action.isSilence() && owed < mostOwedOutputs && takeOwedOutput(); ++owed) {
    }
    std::optional<Action> output = cue.action;
    if (!take(cue)) {
      if (cue.action.isSilence() || !walk_.owesOutput()) return;
      output = walk_.draw(walk_.states(), {cue.action.label});
      if (!output) output = walk_.draw(walk_.states(), walk_.alphabet().outputs);
      if (!output || !take({*output, false, cue.delay})) return;
    }
    repair_.compare(cue.action, *output);
  }

  Rehearsal finish() { return std::move(result_); }

 private:
  void playInput(const Cue& cue) {
    std::optional<Action> input = repair_.fit(cue.action);
    for (int owed = 0; !input && owed < mostOwedOutputs && takeOwedOutput(); ++owed) input = repair_.fit(cue.action);
    if (!input) {
      result_.isFaithful = false;
      input = repair_.redraw(cue.action);
    }
    if (input) take({*input, true, cue.delay});
  }

  bool takeOwedOutput() {
    if (!walk_.owesOutput()) return false;
    const std::optional<Action> output = walk_.draw(walk_.states(), walk_.alphabet().outputs);
    return output && take({*output});
  }

  bool take(const Cue& cue) {
    const run::States next = walk_.after(walk_.states(), cue.action);
    if (next.empty()) return false;
    walk_.moveTo(next);
    result_.script.push_back(cue);
    return true;
  }

  run::Walk& walk_;
  Repair repair_;
  Rehearsal result_;
  Rooted rooted_;
};

}  // namespace

Repair::Repair(run::Walk& walk, Renaming::First first)
    : walk_(walk),
      renaming_(walk.engine().program(), first),
      rooted_(walk, std::bind_front(&Renaming::keep, &renaming_)) {}

std::optional<Action> Repair::redraw(const Action& input) {
  const ir::Program& program = walk_.engine().program();
  std::optional<Action> like;
  for (int draws = 0; draws < mostDraws; ++draws) {
    std::optional<Action> drawn = walk_.draw(walk_.states(), {input.label});
    if (!drawn) break;
    if (kindOf(program, *drawn) != kindOf(program, input)) continue;
    if (std::optional<Action> grafted = graft(input, *drawn)) return grafted;
    like = std::move(drawn);
  }
  return like;
}

/// `input` with one value or field of `drawn`, which has the same constructors.
std::optional<Action> Repair::graft(const Action& input, const Action& drawn) {
  values::Evaluator& evaluator = walk_.engine().evaluator();
  for (std::size_t i = 0; i < input.values.size(); ++i) {
    Action grafted = input;
    if (evaluator.program().sorts[input.label->sorts[i]].constructors.empty()) {
      grafted.values[i] = drawn.values[i];
      if (isAllowed(grafted)) return grafted;
      continue;
    }
    const values::Values own = values::fieldsOf(input.values[i]);
    for (std::size_t field = 0; field < own.size(); ++field) {
      process::ValueList fields(own.begin(), own.end());
      fields[field] = values::fieldsOf(drawn.values[i])[field];
      grafted.values[i] = evaluator.construct(values::constructorOf(input.values[i]), process::spanOf(fields));
      if (isAllowed(grafted)) return grafted;
    }
  }
  return std::nullopt;
}

Rehearsal rehearse(run::Walk& walk, const Script& candidate, Renaming::First first, const Deadline& deadline) {
  walk.restart(0);
  walk.start();
  Rehearser rehearser(walk, first);
  for (const Cue& cue : candidate) {
    deadline.check();
    walk.tidy();
    rehearser.play(cue);
  }
  return rehearser.finish();
}

}  // namespace txsc::campaign::shrink
