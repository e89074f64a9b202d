#pragma once

#include <algorithm>
#include <optional>

#include "runtime/guide/trial.h"
#include "runtime/run/walk.h"

namespace txsc::guide {

/// Counts effort without a clock, so that seeds repeat. A unit is about 30 ns.
using Work = std::int64_t;

inline bool mayOfferAny(States states, const run::Labels& labels) {
  return std::ranges::any_of(labels, [&](const run::Label* label) { return states.mayOffer(label->channels.front()); });
}

/// Plays inputs on the model. It follows one state, and a random one of its moves, so a crowded state set costs it
/// nothing.
class LookAhead : private Listener {
 public:
  enum class Answers {
    None,     ///< only internal steps follow an input
    Hurried,  ///< outputs follow until the model takes an input again
    All,
  };

  LookAhead(run::Walk& walk, Gauges& gauges);

  void expect(Answers answers) { answers_ = answers; }
  /// A random action of `state`, with the guards of the walk's mapper and goals.
  std::optional<Action> draw(const Term* state, const run::Labels& labels);
  /// Fills `trial` for its action. False if `state` does not take that.
  bool play(const Term* state, Trial& trial);
  void read(const Term* state, Readings& readings) { work_ += gauges_.read(state, readings) / 3; }
  /// Whether the model also takes `input` after the outputs that may cross it on the wire.
  bool survivesCrossing(const Action& input);

  /// Since it was made.
  Work work() const { return work_ + static_cast<Work>(tracer_.probes()); }

 private:
  struct Visit {
    std::uint64_t play = 0;
    std::uint32_t count = 0;
    std::uint8_t outcomes = 0;
    std::int64_t nearest = 0;  ///< the smallest difference in a comparison
  };

  template <class Draw>
  auto drawing(const Term* state, Draw draw);
  bool drawOutput(States states, const run::Label* label, Action& output);
  const Term* fireAny(process::Moves moves, const Action& action);
  const Term* answer(const Term* state);
  void addSiteFeatures();
  void addToRoute(std::uint64_t key);

  bool take(const Move& edge) override;
  void decide(const ir::Formula& guard, bool holds) override;
  void see(ir::ExprId site, Value left, Value right) override;

  run::Walk& walk_;
  Engine& engine_;
  Gauges& gauges_;
  Tracer tracer_;
  Answers answers_ = Answers::All;
  Trial* trial_ = nullptr;
  std::uint64_t plays_ = 0;
  std::vector<Visit> visits_;  ///< by `ExprId`
  std::vector<ir::ExprId> visited_;
  Work work_ = 0;
};

}  // namespace txsc::guide
