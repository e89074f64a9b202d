// The engine and a naive stepper allow the same actions and silences along random walks of random process terms.
#include <gtest/gtest.h>

#include "runtime/run/alphabet.h"
#include "test/runtime/process/naive_stepper.h"
#include "test/support/compiled_model.h"

namespace txsc {
namespace {

using naive::Ref;
using naive::Term;

constexpr std::string_view channels = "ABCVW";
constexpr int processCount = 6;
constexpr int modelCount = 150;

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  /// Recursion goes through these only, and behind a prefix, so that every model has finitely many states.
  Ref sequential(int depth, bool mayCall) {
    if (depth == 0 && mayCall && !random_.oneIn(3))
      return make({.kind = Term::Call, .process = static_cast<int>(random_.below(processCount))});
    if (depth == 0) return random_.oneIn(5) ? make({}) : exit();
    if (random_.oneIn(3))
      return make({.kind = Term::Choice, .left = sequential(depth - 1, mayCall), .right = sequential(depth, mayCall)});
    if (random_.oneIn(10)) {
      const auto internal = [&] { return make({.kind = Term::Prefix, .left = sequential(depth - 1, true)}); };
      return make({.kind = Term::Choice, .left = internal(), .right = internal()});
    }
    if (random_.oneIn(12)) return make({.kind = Term::Guard, .left = sequential(depth, mayCall)});
    return make({.kind = Term::Prefix, .offers = offers(), .left = sequential(depth - 1, true)});
  }

  Ref composite(int depth) {
    if (depth == 0) return sequential(static_cast<int>(random_.below(3)), true);
    constexpr std::array kinds{Term::Parallel, Term::Parallel, Term::Parallel, Term::Parallel,
                               Term::Hide,     Term::Hide,     Term::Choice,   Term::Prefix,
                               Term::Enable,   Term::Disable,  Term::Interrupt};
    Term term{.kind = kinds[random_.below(kinds.size())], .left = composite(depth - 1)};
    if (term.kind == Term::Prefix)
      term.offers = offers();
    else if (term.kind == Term::Hide)
      term.channels = channel();
    else
      term.right = random_.oneIn(5) ? term.left : composite(static_cast<int>(random_.below(depth)));
    // The same operand twice invites a normal form to drop one.
    if (term.right && random_.oneIn(6)) {
      term.right = make({.kind = Term::Call, .process = static_cast<int>(random_.below(processCount))});
      term.left = make(term);
    }
    if (term.kind == Term::Parallel && !random_.oneIn(3))
      for (char each : channels) term.channels.append(random_.below(2), each);
    return make(term);
  }

 private:
  static Ref make(const Term& term) { return std::make_shared<Term>(term); }
  char channel() { return channels[random_.below(channels.size())]; }

  std::map<char, char> offers() {
    std::map<char, char> offers;
    const std::uint64_t count = random_.oneIn(8) ? 0 : random_.oneIn(3) ? 2 : 1;
    for (std::uint64_t i = 0; i < count; ++i)
      offers[channel()] = i == 0 ? "01x??"[random_.below(5)] : "01x_"[random_.below(4)];
    return offers;
  }

  Ref exit() {
    Term term{.kind = Term::Prefix, .left = make({})};
    if (random_.oneIn(4)) term.offers = offers();
    term.offers['X'] = '0';
    return make(term);
  }

  solve::Random random_;
};

std::string specificationOf(const std::vector<Ref>& processes, const std::vector<Ref>& models) {
  std::string text = "CHANDEF Channels ::= A, B, C; V, W :: Bool ENDDEF\nPROCDEF dead[]() EXIT ::= STOP ENDDEF\n";
  for (std::size_t i = 0; i < processes.size(); ++i)
    text += "PROCDEF p" + std::to_string(i) +
            "[A, B, C; V, W :: Bool](x :: Bool) EXIT ::= " + naive::sourceOf(processes[i]) + " ENDDEF\n";
  for (std::size_t i = 0; i < models.size(); ++i)
    text += "MODELDEF M" + std::to_string(i) + " ::= CHAN IN A, V CHAN OUT B, C, W BEHAVIOUR LET x = False IN " +
            naive::sourceOf(models[i]) + " NI ENDDEF\n";
  return text;
}

/// EXIT alone, and every set of the other channels with every choice of values.
std::map<naive::Action, process::Action> allActions(process::Engine& engine) {
  std::map<naive::Action, process::Action> actions{{{{'X', false}}, {engine.label({ir::exitChannel})}}};
  for (unsigned set = 1; set < 1U << channels.size(); ++set) {
    for (unsigned data = 0; data < 4; ++data) {
      naive::Action plain;
      process::Action action;
      std::vector<process::Channel> ids;
      for (unsigned i = 0; i < channels.size(); ++i) {
        if ((set >> i & 1) == 0) continue;
        ids.push_back(ir::reservedChannels + i);
        const bool value = plain[channels[i]] = naive::carriesData(channels[i]) && (data >> (i % 2) & 1) != 0;
        if (naive::carriesData(channels[i])) action.values.push_back(values::Value::boolean(value));
      }
      action.label = engine.label(ids);
      actions.emplace(plain, action);
    }
  }
  return actions;
}

class Agreement : public testing::TestWithParam<std::uint64_t> {};

TEST_P(Agreement, EngineAndNaiveStepperAllowTheSame) {
  Generator generator(GetParam());
  std::vector<Ref> processes(processCount);
  std::vector<Ref> models(modelCount);
  for (Ref& process : processes) process = generator.sequential(2, false);
  for (Ref& model : models) model = generator.composite(3);
  const test::CompiledModel specification(specificationOf(processes, models));
  process::Engine engine(specification.compiled(), {});
  const naive::Stepper stepper(processes);
  const auto actions = allActions(engine);
  process::Labels outputs;
  for (const auto& [plain, action] : actions)
    if (!plain.contains('A') && !plain.contains('V') && !plain.contains('X')) outputs.push_back(action.label);

  solve::Random random(GetParam());
  int stepsTaken = 0;
  for (std::size_t index = 0; index < models.size(); ++index) {
    SCOPED_TRACE(naive::sourceOf(models[index]));
    process::States states = engine.initial(engine.program().models[index].behaviour);
    naive::Stepper::States plain = stepper.closure({models[index]});
    for (int step = 0; step < 8 && plain.size() < 60; ++step, ++stepsTaken) {
      const naive::Stepper::States silent = stepper.afterSilence(plain, "BCW");
      ASSERT_EQ(engine.afterSilence(states, outputs).empty(), silent.empty()) << "step " << step;
      if (!silent.empty() && random.oneIn(3)) {
        states = engine.afterSilence(states, outputs);
        plain = silent;
      }
      const auto menu = stepper.menu(plain);
      for (const auto& [name, action] : actions)
        ASSERT_EQ(!engine.after(states, action).empty(), menu.contains(name))
            << "step " << step << " " << testing::PrintToString(name);
      if (menu.empty()) break;
      const auto& [name, targets] = *std::next(menu.begin(), static_cast<long>(random.below(menu.size())));
      states = engine.after(states, actions.at(name));
      plain = stepper.closure(targets);
      if (random.oneIn(4)) engine.collect([&](const process::Roots& roots) { roots.keep(states); });
    }
  }
  EXPECT_GT(stepsTaken, 2 * modelCount);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Agreement, testing::Range<std::uint64_t>(1, 13));

}  // namespace
}  // namespace txsc
