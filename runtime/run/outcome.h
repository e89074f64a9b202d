// How a run ended, as plain data that outlives its engine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/run/step.h"

namespace txsc::run {

/// From best to worst.
enum class Verdict { Pass, Inconclusive, Fail };

/// An action that the model allowed.
struct Expectation {
  std::string action;   ///< with `?` for a value that is not fixed
  std::string example;  ///< such an action with all its values, if it has a `?`
  std::vector<ir::SourceRange> edges;
};

/// The first place where an observed value differs from the nearest expected one, or does not meet a guard.
struct Difference {
  std::string place;  ///< `Report.orders.head.freight`, `Report, character 212`, `shop.txs:12:5`
  std::string expected;
  std::string observed;
};

/// One sequential process of a state.
struct Component {
  std::string name;
  ir::SourceRange range;
  std::vector<std::pair<std::string, std::string>> variables;
  std::size_t copies = 1;
};

struct PossibleState {
  std::vector<Component> components;
  std::vector<std::string> conditions;  ///< on its hidden values
};

/// A step that the model does not allow, and all that explains it. Long texts are abridged, and long lists cut.
struct Refusal {
  enum class Kind { Output, Silence, UndecodableLine, BrokenLink, Input, Deadlock };

  Kind kind = Kind::Output;
  std::uint64_t step = 0;
  std::string observed;  ///< the action
  std::string channel;   ///< its channels, or those of the link
  std::optional<std::string> line;
  std::string link;
  std::vector<Expectation> expected;
  std::size_t expectedCount = 0;
  bool silenceAllowed = false;
  std::optional<Difference> difference;
  std::vector<PossibleState> states;
  std::size_t stateCount = 0;
};

struct GoalResult {
  std::string name;
  GoalStatus status;
};

struct Outcome {
  Verdict verdict = Verdict::Pass;
  std::string reason;     ///< one line; may be empty for a PASS
  ir::SourceRange place;  ///< in the model, if the reason has one
  std::optional<Refusal> refusal;
  std::uint64_t steps = 0;
  std::uint64_t reordered = 0;
  std::size_t largestStateSet = 0;
  std::vector<GoalResult> goals;
};

}  // namespace txsc::run
